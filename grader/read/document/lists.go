package document

import (
	"slices"

	"stepcheck/grader/read/printed"
	"stepcheck/reference/lazy"
)

var showing = lazy.Regexp(`^(?:(` + namePattern + `)|(?:print|display)\((` + namePattern + `)\))$`)

// keptList is a list that a cell's loop appends to.
type keptList struct {
	name     string
	filledBy *scope
}

// listShownBy returns the "ws" of a cell that is only "ws" or "print(ws)". It is zero for any other cell.
func (p *program) listShownBy(lines []printed.Line) keptList {
	if len(lines) != 1 {
		return keptList{}
	}
	parts := showing().FindStringSubmatch(codeIn(lines[0]))
	if parts == nil {
		return keptList{}
	}
	return p.lists[parts[1]+parts[2]]
}

var appending = lazy.Regexp(`(` + namePattern + `)\.append\(`)

func (p *program) readAppends(code string) {
	for _, parts := range appending().FindAllStringSubmatch(code, -1) {
		p.lists[parts[1]] = keptList{name: parts[1], filledBy: p.latest}
	}
}

// gatherLists makes one table of the lists that neighbouring cells show, as a run keeps one for each weight.
// It takes them out of their passages.
func gatherLists(passages []passage) (tables [][][]stated) {
	for len(passages) > 0 {
		count := 1
		for count < min(len(passages), mostAnswers) && passages[count].goesWith(passages[:count]) {
			count++
		}
		if count > 1 {
			tables = append(tables, takeLists(passages[:count]))
		}
		passages = passages[count:]
	}
	return tables
}

// goesWith allows for the start, which the weights have and the costs may not.
func (p passage) goesWith(earlier []passage) bool {
	isRepeat := slices.ContainsFunc(earlier, func(other passage) bool { return other.shows == p.shows })
	longerBy := len(p.rows) - len(earlier[0].rows)
	isOfSameRun := p.shows.filledBy == earlier[0].shows.filledBy && -1 <= longerBy && longerBy <= 1
	return !isRepeat && isOfSameRun && p.isList() && earlier[0].isList()
}

func (p passage) isList() bool {
	isOther := func(row printed.Row) bool { return len(row) != 1 || !row.IsNumbers() }
	return p.shows.name != "" && len(p.rows) >= leastSections && !slices.ContainsFunc(p.rows, isOther)
}

func takeLists(lists []passage) [][]stated {
	rows := [][]stated{nil}
	for col := range lists {
		p := &lists[col]
		rows[0] = append(rows[0], stated{text: p.shows.name, origin: p.originOf(p.rows[0])})
		for i, row := range p.rows {
			if i+1 == len(rows) {
				rows = append(rows, make([]stated, len(lists)))
			}
			rows[i+1][col] = stated{text: row[0].Text, origin: p.originOf(row)}
		}
		p.rows = nil
	}
	return rows
}
