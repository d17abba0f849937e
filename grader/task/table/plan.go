package table

import (
	"maps"
	"slices"

	"stepcheck/grader/layout"
	"stepcheck/problems"
	"stepcheck/reference"
)

// track is the fields of a grid that belong to one run, where several stand side by side.
type track struct {
	fields []int
	layout.Track
	header string // one that states choices
}

// tracks parts a grid's worked fields. A field that names no run goes with the weight before it.
func (m *marker) tracks(g *grid) []track {
	var tracks []track
	var pending []int
	worked := g.fieldsWhere(layout.Meaning.IsWorked)
	if !m.Leaves(problems.ChooseEta) && m.Cover == "" {
		return []track{{fields: worked}}
	}
	current := -1
	for _, i := range worked {
		f := g.fields[i]
		if m.Cover != problems.CoverMomentum {
			f.Track = layout.AnyTrack
		} else if f.Is(reference.RoleVelocity) {
			f.Track = layout.WithMomentum
		}
		at := slices.IndexFunc(tracks, func(t track) bool {
			isRepeat := slices.ContainsFunc(t.fields, func(k int) bool { return g.fields[k].Meaning == f.Meaning })
			return t.Track == f.Track && m.sameChoices(g, t.header, f.Run) && !isRepeat
		})
		switch isWeight := f.Is(reference.RoleWeight); {
		case !isWeight && (at < 0 || f.Track == layout.AnyTrack && f.Run == ""):
			if current < 0 || f.Track != layout.AnyTrack && tracks[current].Track != layout.AnyTrack {
				pending = append(pending, i)
				continue
			}
			at = current
		case at < 0:
			at, tracks = len(tracks), append(tracks, track{pending, f.Track, f.Run})
			pending = nil
		}
		current, tracks[at].fields = at, append(tracks[at].fields, i)
	}
	return tracks
}

func (m *marker) sameChoices(g *grid, a, b string) bool {
	return slices.EqualFunc(m.Lexicon.LabelsIn(g.View, a), m.Lexicon.LabelsIn(g.View, b), func(x, y layout.Label) bool {
		return x.Topic == y.Topic && x.Value == y.Value
	})
}

// plan says which field holds each column of the reference table, or -1.
type plan struct {
	// fields has the new weights, and old the weights that a row starts from.
	fields, old []int
	// foreign is set where some weight is not this problem's; doubtful where a header that may mean something else is used.
	foreign, doubtful bool
	// borrowed is set where the weights go by other names than the problem's.
	borrowed bool
	// lagging lists the working that is written beside the weights that it led to, as a loop logs it.
	lagging []reference.Role
}

// plans lists the ways of taking a track's fields, the likeliest first.
func (m *marker) plans(g *grid, t track, table *reference.Table, rows []gridRow) []plan {
	var best []layout.Naming
	most := 0
	for _, naming := range m.Lexicon.Namings {
		named := 0
		for _, i := range t.fields {
			if _, known := naming[g.fields[i].Stem]; known && g.fields[i].OfWeight() {
				named++
			}
		}
		if named > most || best == nil {
			best, most = nil, named
		}
		if named == most && (best == nil || !maps.Equal(best[0], m.Lexicon.Namings[0])) {
			best = append(best, naming)
		}
	}
	var plans []plan
	for _, naming := range best {
		for _, doubtful := range []bool{true, false} {
			for _, preferLast := range []bool{false, true} {
				for _, p := range m.planFor(g, t, table, rows, naming, doubtful, preferLast) {
					p.borrowed = !maps.Equal(naming, m.Lexicon.Namings[0])
					if !slices.ContainsFunc(plans, func(other plan) bool { return slices.Equal(other.fields, p.fields) && slices.Equal(other.old, p.old) }) {
						plans = append(plans, p)
					}
				}
			}
		}
	}
	return append(plans, lagged(plans, table)...)
}

func lagged(plans []plan, table *reference.Table) []plan {
	at := slices.IndexFunc(plans, func(p plan) bool { return !p.shows(table, reference.RoleWeight) })
	if at < 0 || table.PerPoint() {
		return nil
	}
	var found []plan
	for _, roles := range [][]reference.Role{{reference.RoleGradient}, {reference.RoleCost}, {reference.RoleGradient, reference.RoleCost}} {
		if p := plans[at]; !slices.ContainsFunc(roles, func(role reference.Role) bool { return !p.shows(table, role) }) {
			p.lagging = roles
			found = append(found, p)
		}
	}
	return found
}

// planFor gives one plan, or two where a lone set of weights could be the old or the new.
func (m *marker) planFor(g *grid, t track, table *reference.Table, rows []gridRow, naming layout.Naming, doubtful, preferLast bool) []plan {
	none := slices.Repeat([]int{-1}, len(table.Columns))
	p := plan{fields: slices.Clone(none), old: slices.Clone(none)}
	firstResidual := 1
	if slices.ContainsFunc(g.fields, func(f layout.Field) bool { return f.Is(reference.RoleResidual) && f.Index == 0 }) {
		firstResidual = 0
	}
	hasSureWeights := slices.ContainsFunc(t.fields, func(i int) bool { return g.fields[i].Is(reference.RoleWeight) && !g.fields[i].Doubtful })
	weights, firstWorking := make([][]int, len(table.Weights)), len(g.fields)
	for _, i := range slices.Concat(g.fieldsWhere(hasRole(reference.RoleGiven)), t.fields) {
		f, known := g.fields[i], true
		if f.OfWeight() {
			f.Index, known = naming[f.Stem]
		} else if f.Role == reference.RoleResidual {
			f.Index -= firstResidual
		}
		isWeight, at := f.Role == reference.RoleWeight, table.Find(f.Role, f.Index)
		switch isDoubtful := f.Doubtful && (hasSureWeights || !isWeight); {
		case !known:
			p.foreign = p.foreign || isFilled(rows, i)
		case at < 0 || isDoubtful && !doubtful:
		case isWeight:
			weights[f.Index] = append(weights[f.Index], i)
		case !isFilled(rows, i) && !slices.Contains(m.Require, f.Role): // working that was left out
		case p.fields[at] < 0 || preferLast:
			p.fields[at], p.doubtful = i, p.doubtful || isDoubtful
			if f.IsWorked() {
				firstWorking = min(firstWorking, i)
			}
		}
	}
	age, paired := layout.AnyAge, false
	for k, fields := range weights {
		at := table.Find(reference.RoleWeight, k)
		if filled := slices.DeleteFunc(slices.Clone(fields), func(i int) bool { return !isFilled(rows, i) }); len(filled) > 0 {
			fields = filled
		}
		order := map[layout.Age]int{layout.Old: -1, layout.New: 1}
		slices.SortStableFunc(fields, func(a, b int) int { return order[g.fields[a].Age] - order[g.fields[b].Age] })
		if len(fields) == 0 {
			continue
		}
		if p.fields[at], age = fields[len(fields)-1], g.fields[fields[0]].Age; len(fields) > 1 {
			p.old[at], paired = fields[0], true
		} else if age == layout.AnyAge && (!table.PerPoint() || fields[0] < firstWorking && firstWorking < len(g.fields)) {
			age = layout.Old
		}
	}
	if paired {
		return []plan{p}
	}
	asOld := plan{fields: slices.Clone(p.fields), old: slices.Clone(none), foreign: p.foreign, doubtful: p.doubtful}
	for _, at := range table.With(reference.RoleWeight) {
		asOld.old[at], asOld.fields[at] = p.fields[at], -1
	}
	switch {
	case age == layout.Old:
		return []plan{asOld, p}
	case age == layout.New && table.PerPoint():
		return []plan{p}
	}
	return []plan{p, asOld}
}

// shows reports whether the plan has a field for any column with one of the roles.
func (p plan) shows(table *reference.Table, roles ...reference.Role) bool {
	return slices.ContainsFunc(table.With(roles...), func(at int) bool { return p.fields[at] >= 0 })
}

func (p plan) showsWorking(table *reference.Table) bool {
	return p.shows(table, reference.RolePred, reference.RoleLoss, reference.RoleCost, reference.RoleGradient)
}

// weightField returns the field that has a weight's first value.
func (p plan) weightField(at int) int {
	if p.old[at] >= 0 {
		return p.old[at]
	}
	return p.fields[at]
}
