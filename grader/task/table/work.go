package table

import (
	"slices"

	"stepcheck/grader/follow"
	"stepcheck/grader/locate"
	"stepcheck/grader/written"
	"stepcheck/problems"
	"stepcheck/reference"
)

// mostListedRows is the longest table that must be written in full. A longer one needs only its last row.
const mostListedRows = 30

// layer lays a reading out as a recurrence has it.
type layer struct {
	*reference.Recurrence
	rows []follow.Row
	// lastRequired is the last row that must be there.
	lastRequired int
	// isTabled says which columns the student's own table has.
	isTabled []bool
	// mayBeSampled is set where the run is too long for every row to be asked for.
	mayBeSampled bool
}

func (r *run) work(as *reference.Recurrence) follow.Work {
	model := r.reading.Model
	l := &layer{Recurrence: as, lastRequired: as.LastRow(), isTabled: make([]bool, len(as.Columns))}
	if model.AnyLength {
		l.lastRequired = r.Settings.Steps
	}
	columns := make([]int, len(model.Columns))
	for at, column := range model.Columns {
		columns[at] = as.Named(column.Name)
	}
	entries := make([]follow.Entry, len(r.reading.Finds))
	isSplit := r.splitLines()
	for i, f := range r.reading.Finds {
		if at := columns[f.Column]; at >= 0 && f.Row <= as.LastRow() {
			entries[i] = r.entryOf(f, isSplit)
			l.put(f.Row, at, &entries[i])
			l.isTabled[at] = l.isTabled[at] || !as.Columns[at].Detail && f.IsNumber()
		}
	}
	l.addRequiredRows()
	l.markAbsent()
	return follow.Work{Rows: l.rows, OwnStart: r.Leaves(problems.ChooseStart), Budget: r.submission.Budget}
}

func (r *run) entryOf(f locate.Find, isSplit map[int]bool) follow.Entry {
	page := r.submission.Index().Sheets[f.Sheet]
	entry := follow.Entry{Book: page.Book, Sheet: page.Sheet, At: f.Address(), Text: f.Text, Old: f.Old}
	entry.Value = f.Over(f.Multiple)
	if isSplit[f.Place.Row] && r.reading.Model.Columns[f.Column].Kind != reference.Given {
		entry.Value = written.Value{Kind: written.Unreadable, Why: whySplit}
	}
	return entry
}

func (l *layer) row(index int) *follow.Row {
	at, found := follow.Work{Rows: l.rows}.Find(index)
	if !found {
		l.rows = slices.Insert(l.rows, at, follow.Row{Index: index, Cells: make([]*follow.Entry, len(l.Columns))})
	}
	return &l.rows[at]
}

func (l *layer) put(index, at int, entry *follow.Entry) {
	switch row := l.row(index); {
	case row.Cells[at] == nil || row.Cells[at].Kind == written.Blank && entry.Kind != written.Blank:
		row.Cells[at] = entry
	case entry.IsNumber():
		if row.Repeats == nil {
			row.Repeats = make([][]*follow.Entry, len(l.Columns))
		}
		row.Repeats[at] = append(row.Repeats[at], entry)
	}
}

func (l *layer) addRequiredRows() {
	stride := l.RowsPerPass()
	if l.EveryRow || slices.ContainsFunc(l.rows, func(row follow.Row) bool { return row.Index%stride != 0 }) {
		stride = 1
	}
	if l.EveryRow && len(l.rows) > 0 {
		l.lastRequired = max(l.lastRequired, l.rows[len(l.rows)-1].Index)
	}
	l.mayBeSampled = !l.EveryRow && (l.lastRequired/stride > mostListedRows || l.lastRequired == 0)
	for index := stride; index <= l.lastRequired; index += stride {
		if !l.mayBeSampled || index == l.lastRequired {
			l.row(index)
		}
	}
}

// markAbsent gives a blank entry to each cell that is wanted and absent, and takes it from each that is not wanted.
func (l *layer) markAbsent() {
	for i, row := range l.rows {
		isLeftOut := !slices.ContainsFunc(row.Cells, func(e *follow.Entry) bool { return e != nil })
		// Nothing is worked from the last row's working, and the first row may be only the start.
		isAtAnEnd := l.StateFirst && (row.Index == 0 || i == len(l.rows)-1)
		// A log of every tenth step may print the cost of the step before, and nothing else of that row.
		isPassedOver := l.mayBeSampled && l.StateFirst && row.Index != l.lastRequired && !l.hasState(row)
		for at, column := range l.Columns {
			isSpare := !column.Required && (isAtAnEnd || column.Detail || !l.isTabled[at])
			switch entry := row.Cells[at]; {
			case entry != nil && entry.Kind == written.Blank && isSpare:
				row.Cells[at] = nil
			case entry != nil || isSpare || isPassedOver || l.Action(row.Index, at) != reference.WorkOut:
			case column.Required || isLeftOut:
				row.Cells[at] = &follow.Entry{}
			}
		}
	}
}

func (l *layer) hasState(row follow.Row) bool {
	return slices.ContainsFunc(l.OfKind(reference.State), func(at int) bool { return row.Cells[at] != nil })
}
