package document

import (
	"slices"
	"strconv"
	"strings"

	"stepcheck/grader/read/printed"
	"stepcheck/grader/sheet"
	"stepcheck/reference/lazy"
)

// leastSections is the fewest that show a list, and mostAnswers bounds what is kept of one of them.
const leastSections, mostAnswers = 3, 40

// section is what stands under a title such as "Case 3".
type section struct {
	title   stated // its name is "Case", and its text is "3"
	number  int
	answers []answer
	// hasTable is set where its lines may also be the labels of a run, and so must stay where they are.
	hasTable bool
}

// answer is a name and its value, on a line that is in no table.
type answer struct {
	stated
	isResult bool
	row      *printed.Row
}

// gatherAnswers makes a table of the sections that give the same answers in turn, as "Case 1", "w* = 0",
// "Case 2", "w* = 10" do, however many cells they are spread over. It takes those lines out of their passages.
func gatherAnswers(passages []passage) [][][]stated {
	if tables := tablesOf(titledSections(passages)); tables != nil {
		return tables
	}
	return tablesOf(untitledSections(passages))
}

func tablesOf(sections []*section) (tables [][][]stated) {
	for len(sections) > 0 {
		count := 1
		for count < len(sections) && sections[count].follows(sections[count-1]) {
			count++
		}
		// Results and claims answer different questions.
		for _, ofResults := range []bool{true, false} {
			if rows := tableOf(sections[:count], ofResults); rows != nil {
				tables = append(tables, rows)
			}
		}
		sections = sections[count:]
	}
	return tables
}

func (s *section) follows(previous *section) bool {
	return s.title.name == previous.title.name && s.number == previous.number+1
}

var numberedTitle = lazy.Regexp(`(?i)^[^\pL\d]*(?:for )?(case|function|bowl|step|iteration|epoch)[ #:_]*(f?(\d+))\b`)

var namedFunction = lazy.Regexp(`^[^\pL\d]*(?:[Ff]or )?()(f_?(\d))(?:[^\pL\d]*$|[:(] ?\D)`)

// titleIn returns nil for any line but a title.
func titleIn(text string, origin sheet.Origin) *section {
	parts := numberedTitle().FindStringSubmatch(text)
	if parts == nil {
		if parts = namedFunction().FindStringSubmatch(text); parts == nil {
			return nil
		}
		parts[1] = "function"
	}
	number, _ := strconv.Atoi(parts[3]) // one that is too long follows nothing
	return &section{title: stated{strings.ToLower(parts[1]), parts[2], origin}, number: number}
}

func titledSections(passages []passage) []*section {
	all := []*section{{}}
	// begin passes over a title that is given again, as a heading's may be in the output under it.
	begin := func(s *section) {
		if last := all[len(all)-1]; s != nil && (s.title.name != last.title.name || s.number != last.number) {
			all = append(all, s)
		}
	}
	for _, p := range passages {
		for _, s := range p.stated {
			if s.name == "" {
				begin(titleIn(s.text, s.origin))
			}
		}
		for i, row := range p.rows {
			if len(row) == 0 {
				continue
			}
			if isOfATable(row) || p.kind == tableBlock {
				all[len(all)-1].hasTable = true
				continue
			}
			titled := titleIn(row[0].Text, p.originOf(row))
			if begin(titled); titled == nil {
				all[len(all)-1].read(&p.rows[i], p.originOf(row))
			}
		}
	}
	return all[1:]
}

// untitledSections takes the outputs that are only answers. One follows another that opens with the same name.
func untitledSections(passages []passage) []*section {
	var all []*section
	for _, p := range passages {
		if p.kind != outputBlock || slices.ContainsFunc(p.rows, isOfATable) {
			continue
		}
		s := &section{number: len(all)}
		for i, row := range p.rows {
			if len(row) > 0 {
				s.read(&p.rows[i], p.originOf(row))
			}
		}
		if s.answers != nil {
			s.title.name = s.answers[0].name
			all = append(all, s)
		}
	}
	return all
}

func isOfATable(row printed.Row) bool { return len(row) > 1 || len(row) == 1 && row.IsNumbers() }

func (p passage) originOf(row printed.Row) sheet.Origin {
	origin := p.origin
	origin.Number = row[0].Line
	return origin
}

func (s *section) read(row *printed.Row, origin sheet.Origin) {
	for _, pair := range printed.Pairs((*row)[0].Text) {
		if len(s.answers) < mostAnswers {
			s.answers = append(s.answers, answer{stated{pair.Name, pair.Value, origin}, pair.IsResult, row})
		}
	}
}

// named returns the section's answer of some name, if it has just one.
func (s *section) named(name string) (found answer, isOnly bool) {
	count := 0
	for _, a := range s.answers {
		if strings.EqualFold(a.name, name) {
			found = a
			count++
		}
	}
	return found, count == 1
}

// tableOf has a column for each name that every section gives once. It is nil where there is none.
func tableOf(sections []*section, ofResults bool) [][]stated {
	if len(sections) < leastSections {
		return nil
	}
	first := sections[0]
	header := []stated{{text: first.title.name, origin: first.title.origin}}
	if first.title.text == "" {
		header[0].text = ""
	}
	for _, a := range first.answers {
		lacksIt := func(s *section) bool {
			_, isOnly := s.named(a.name)
			return !isOnly
		}
		if a.isResult == ofResults && !slices.ContainsFunc(sections, lacksIt) {
			header = append(header, stated{text: a.name, origin: a.origin})
		}
	}
	if len(header) == 1 {
		return nil
	}
	rows := [][]stated{header}
	for _, s := range sections {
		rows = append(rows, s.takeRow(header[1:]))
	}
	return rows
}

func (s *section) takeRow(header []stated) []stated {
	row := []stated{s.title}
	left := map[*printed.Row]int{}
	for _, a := range s.answers {
		left[a.row]++
	}
	for _, name := range header {
		a, _ := s.named(name.text)
		row = append(row, a.stated)
		if left[a.row]--; left[a.row] == 0 && !s.hasTable {
			*a.row = nil
		}
	}
	return row
}
