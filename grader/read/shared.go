package read

import "stepcheck/grader/sheet"

// sharedFormulas joins up one sheet's filled formulas. Only the master has the text, and it need not come first.
type sharedFormulas struct {
	masters map[string]sheet.Cell
	copies  []formulaCopy
}

type formulaCopy struct {
	sharedID string
	cell     int
}

func (s *sharedFormulas) noteMaster(raw rawCell) {
	if raw.sharedID == "" || raw.formula == "" {
		return
	}
	if s.masters == nil {
		s.masters = map[string]sheet.Cell{}
	}
	if _, isKnown := s.masters[raw.sharedID]; !isKnown {
		s.masters[raw.sharedID] = sheet.Cell{At: raw.at, Formula: sheet.NewFormula(raw.formula)}
	}
}

func (s *sharedFormulas) noteCopy(raw rawCell, index int) {
	if raw.sharedID != "" && raw.formula == "" {
		s.copies = append(s.copies, formulaCopy{raw.sharedID, index})
	}
}

// fillIn gives each copy its formula. The cells must still be in the order of the file.
func (s *sharedFormulas) fillIn(cells []sheet.Cell) {
	for _, c := range s.copies {
		if master, found := s.masters[c.sharedID]; found {
			cell := &cells[c.cell]
			cell.Formula = master.Formula.Copied(master.At, cell.At)
		}
	}
}
