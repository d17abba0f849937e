package choice

import (
	"stepcheck/grader/layout"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

func isFromCode(label layout.Label) bool {
	return label.View != nil && label.Sheet.Origins.Of(label.Value.At).IsCode
}

// whereIs is empty in a spreadsheet.
func whereIs(label layout.Label) string {
	if label.View == nil || label.Sheet.Origins == nil {
		return ""
	}
	return label.Sheet.Origins.Name(label.Value.At)
}

// Firm returns the choices less those that were only assigned in code, which may have given the run other values.
func (m Made) Firm() problems.Choices {
	firm := m.Choices
	if isFromCode(m.Labels[problems.ChooseCase]) {
		firm.Case = nil
	}
	for _, choice := range []problems.Choice{problems.ChooseEta, problems.ChooseBeta} {
		if isFromCode(m.Labels[choice]) {
			firm = firm.With(choice, number.Number{})
		}
	}
	return firm
}
