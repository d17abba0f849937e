package table

import (
	"cmp"
	"slices"
	"strings"

	"stepcheck/grader/layout"
	"stepcheck/grader/locate"
	"stepcheck/grader/sheet"
	"stepcheck/grader/task/choice"
	"stepcheck/problems"
	"stepcheck/reference"
)

// column is a column of a table, with what its header says of which run it belongs to.
type column struct {
	// Headed has the header without those words.
	locate.Headed
	// topic is set where its cells are a choice, a regime or a track.
	topic  layout.Topic
	track  problems.Track
	stated []layout.Label
	// state is the column of the state that its header names, or -1, and isNew whether it is the value after the step.
	state int
	isNew bool
	// isAmbiguous is set where its header could name several, as θ1 does where the weights may count from 0 or 1.
	isAmbiguous bool
}

func (c column) isState() bool { return c.IsCore && c.state >= 0 }

func (f *finder) columnsOf(table *locate.Frame) []column {
	view := f.submission.View(table.Sheet().Sheet, table.IsSideways())
	headed := table.Columns()
	isHeaded := slices.ContainsFunc(headed, func(h locate.Headed) bool {
		return h.IsCore && h.Header != "" && table.Above(h).Text != ""
	})
	columns := make([]column, len(headed))
	for i, h := range headed {
		// In a line of headers, a bare number is the η of the run under it.
		if above := table.Above(h); isHeaded && h.IsCore && h.Header == "" && view.Style.Read(above).IsNumber() {
			h.Header = "η = " + above.Text
		}
		columns[i] = f.readHeader(view, h)
	}
	f.readGroups(view, columns)
	if title := slices.IndexFunc(columns, column.statesAChoice); title >= 0 && isTitleOfAll(table, headed) {
		columns[title].Header = ""
		columns[title].state = -1
	}
	return columns
}

func (c column) statesAChoice() bool { return c.IsCore && c.stated != nil }

// isTitleOfAll reports whether there is just one cell over several columns.
func isTitleOfAll(table *locate.Frame, columns []locate.Headed) bool {
	core, headed := 0, 0
	for _, h := range columns {
		if h.IsCore {
			core++
		}
		if h.IsCore && h.Header != "" || h.Header == "" && table.Above(h).Text != "" {
			headed++
		}
	}
	return headed == 1 && core > 1
}

// readGroups takes the line over the headers to name runs, where it names different ones. Otherwise it is a title.
func (f *finder) readGroups(view *layout.View, columns []column) {
	groups := map[int]column{}
	namesSeveral := false
	for i, c := range columns {
		if c.Group == "" {
			continue
		}
		group := f.readHeader(view, locate.Headed{Header: c.Group})
		for _, other := range groups {
			isRival := group.stated != nil && other.stated != nil && group.stated[0].Topic == other.stated[0].Topic
			namesSeveral = namesSeveral || isRival || group.track != "" && other.track != ""
		}
		groups[i] = group
	}
	for i, group := range groups {
		if namesSeveral {
			columns[i].track = cmp.Or(columns[i].track, group.track)
			columns[i].stated = append(columns[i].stated, group.stated...)
		}
	}
}

func (f *finder) readHeader(view *layout.View, h locate.Headed) column {
	c := column{Headed: h, state: -1}
	if run, rest := f.Lexicon.WithoutChoices(h.Header); run != "" {
		c.stated = f.Lexicon.LabelsIn(view, run)
		c.Header = strings.TrimSpace(strings.ReplaceAll(rest, "()", ""))
	} else if c.topic = f.topicOf(h.Header); c.topic != "" {
		return c
	}
	if track := layout.TrackIn(c.Header); track != "" && len(f.Tracks()) > 1 {
		c.track = track
		c.Header = layout.WithoutTrack(c.Header)
	}
	last := f.Tracks()[len(f.Tracks())-1] // the only one with a memory
	model := f.model(form{Choices: problems.Choices{Track: last}})
	if state := model.OfKind(reference.State); c.Header == "" && h.Header != "" && len(state) == 1 {
		c.Header = model.Columns[state[0]].ID()
	}
	named, isNew := model.Names(c.Header)
	for _, at := range named {
		if kind := model.Columns[at].Kind; kind == reference.State {
			c.state = at
			c.isNew = isNew
			c.isAmbiguous = len(named) > 1
			break
		} else if kind == reference.Memory {
			c.track = last
		}
	}
	return c
}

func (f *finder) topicOf(header string) layout.Topic {
	meanings := f.Lexicon.Read(header)
	if len(meanings) != 1 {
		return ""
	}
	topics := map[layout.Kind]layout.Topic{
		layout.Choice: layout.Topic(meanings[0].Choice),
		layout.Claim:  layout.TopicRegime,
		layout.Method: layout.TopicTrack,
	}
	return topics[meanings[0].Kind]
}

// stretches parts a table's lines wherever a choice changes, a label comes between them, or the count begins again.
func (f *finder) stretches(table *locate.Frame) []*locate.Frame {
	var settings []locate.Headed
	for _, c := range f.columnsOf(table) {
		if c.IsCore && c.topic != "" && c.topic != layout.TopicRegime {
			settings = append(settings, c.Headed)
		}
	}
	r := f.regionOf(table)
	isOutside := func(at sheet.Address) bool {
		return !r.Holds(at) && !r.Holds(sheet.Address{Row: at.Row, Col: at.Col + 1})
	}
	holdsLabel := func(line int) bool {
		return !r.Sideways && settings == nil && f.Lexicon.Labels(r.Only(r.Line(line)), isOutside) != nil
	}
	var stretches []*locate.Frame
	for _, group := range table.Split(settings) {
		stretches = append(stretches, group.Stretches(holdsLabel)...)
	}
	return stretches
}

// strand is the columns of one of several runs that stand side by side.
type strand struct {
	columns []column
	track   problems.Track
	stated  []layout.Label
}

func (s *strand) takes(c column) bool {
	isRepeat := slices.ContainsFunc(s.columns, func(other column) bool {
		if c.isAmbiguous || other.isAmbiguous {
			return c.Header == other.Header
		}
		return c.state >= 0 && other.state == c.state && other.isNew == c.isNew
	})
	isAwaited := c.track == "" && c.stated == nil && !slices.ContainsFunc(s.columns, column.isState)
	sameValue := func(a, b layout.Label) bool { return a.Topic == b.Topic && a.Value == b.Value }
	return isAwaited || !isRepeat && s.track == c.track && slices.EqualFunc(s.stated, c.stated, sameValue)
}

// strandsOf gives each column to a run. One that names no run goes with the state before it, or else is shared.
func strandsOf(columns []column) (strands []*strand, shared []column) {
	var current *strand
	for _, c := range columns {
		namesItsRun := c.state >= 0 || c.track != "" || c.stated != nil
		switch {
		case c.topic != "" && c.IsCore, !namesItsRun && current == nil:
			shared = append(shared, c)
			continue
		case !namesItsRun || current != nil && current.takes(c):
		case slices.ContainsFunc(strands, func(s *strand) bool { return s.takes(c) }):
			current = strands[slices.IndexFunc(strands, func(s *strand) bool { return s.takes(c) })]
		case c.state < 0 && current != nil && current.track == "":
		default:
			current = &strand{track: c.track, stated: c.stated}
			strands = append(strands, current)
		}
		current.columns = append(current.columns, c)
	}
	return slices.DeleteFunc(strands, func(s *strand) bool {
		return !slices.ContainsFunc(s.columns, column.isState)
	}), shared
}

// framed is one run's part of a table, and where its choices are looked for.
type framed struct {
	frame *locate.Frame
	scope choice.Scope
	track problems.Track
}

func (f *finder) sideBySide(table *locate.Frame) []framed {
	columns := f.columnsOf(table)
	strands, shared := strandsOf(columns)
	if len(strands) == 0 {
		strands, shared = []*strand{{}}, columns
		for _, c := range columns {
			if c.IsCore {
				strands[0].stated = append(strands[0].stated, c.stated...)
			}
		}
	}
	var runs []framed
	for _, s := range strands {
		var kept []locate.Headed
		own := slices.Clone(s.stated)
		r := f.regionOf(table)
		for _, c := range slices.Concat(shared, s.columns) {
			if c.topic == "" {
				kept = append(kept, c.Headed)
			} else if cell := table.Latest(c.Headed); c.IsCore && cell.Text != "" {
				own = append(own, layout.Label{View: r.View, Topic: c.topic, Value: cell})
			}
		}
		if len(strands) > 1 {
			from := r.Address(r.LineOf(r.From), s.columns[0].Position)
			r.Range = sheet.Range{From: from, To: r.Address(r.LineOf(r.To), s.columns[len(s.columns)-1].Position)}
		}
		run := framed{table.WithColumns(kept), f.labels.Around(r), s.track}
		run.scope.Own = own
		if len(kept) > 0 {
			runs = append(runs, run)
		}
	}
	return runs
}
