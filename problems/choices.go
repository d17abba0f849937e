package problems

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stepcheck/reference/descent"
	"stepcheck/reference/expr"
	"stepcheck/reference/lazy"
	"stepcheck/reference/number"
)

// Choice is something about a run that a student or --set may decide.
type Choice string

// The choices.
const (
	ChooseCase      Choice = "case"
	ChooseObjective Choice = "function"
	ChooseEta       Choice = "eta"
	ChooseBeta      Choice = "beta"
	ChooseStart     Choice = "start"
	ChooseSteps     Choice = "steps"
)

// AllChoices lists the choices in the order that they are shown.
var AllChoices = []Choice{ChooseCase, ChooseObjective, ChooseEta, ChooseBeta, ChooseStart, ChooseSteps}

// Choices holds the choices that have been made; the others have their zero value.
type Choices struct {
	Case      *Case
	Objective *expr.Expr
	Eta, Beta number.Number
	Start     []number.Number
	Steps     int
	// Track says which run of a comparison it is.
	Track Track
}

// Has reports whether the choice has been made.
func (c Choices) Has(choice Choice) bool { return c.Text(choice) != "" }

// Text writes one choice so that Problem.Read reads it back, or returns "".
func (c Choices) Text(choice Choice) string {
	switch {
	case choice == ChooseCase && c.Case != nil:
		return c.Case.Name
	case choice == ChooseObjective && c.Objective != nil:
		return c.Objective.String()
	case choice == ChooseEta && c.Eta.IsDefined():
		return c.Eta.Exact()
	case choice == ChooseBeta && c.Beta.IsDefined():
		return c.Beta.Exact()
	case choice == ChooseStart && c.Start != nil:
		return Tuple(c.Start)
	case choice == ChooseSteps && c.Steps > 0:
		return fmt.Sprint(c.Steps)
	}
	return ""
}

// String lists the choices that have been made.
func (c Choices) String() string {
	var parts []string
	for _, choice := range AllChoices {
		if text := c.Text(choice); text != "" {
			parts = append(parts, string(choice)+" = "+text)
		}
	}
	return strings.Join(parts, ", ")
}

// Tuple writes one number bare, and several in brackets.
func Tuple(values []number.Number) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.Exact()
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// Or returns c with its unmade choices taken from other.
func (c Choices) Or(other Choices) Choices {
	c.Case = cmp.Or(c.Case, other.Case)
	c.Objective = cmp.Or(c.Objective, other.Objective)
	c.Steps = cmp.Or(c.Steps, other.Steps)
	c.Track = cmp.Or(c.Track, other.Track)
	if !c.Eta.IsDefined() {
		c.Eta = other.Eta
	}
	if !c.Beta.IsDefined() {
		c.Beta = other.Beta
	}
	if c.Start == nil {
		c.Start = other.Start
	}
	return c
}

// Defaults returns the values that a run has when nobody chooses.
func (p *Problem) Defaults() Choices {
	base := p.Base
	d := Choices{Objective: base.Objective, Eta: base.Eta, Beta: base.Beta, Start: base.Start, Steps: base.Steps}
	if p.HasCases() {
		d.Case, d.Objective = &p.Cases[0], nil
	}
	return p.Settings.Or(d)
}

// HasCases reports whether the problem lists functions by name.
func (p *Problem) HasCases() bool { return len(p.Cases) > 0 && p.Cases[0].Name != "" }

// Leaves reports whether the student makes the choice.
func (p *Problem) Leaves(choice Choice) bool { return slices.Contains(p.Choose, choice) }

// Descent returns the run for some choices under a convention.
func (p *Problem) Descent(choices Choices, convention Convention) descent.Descent {
	c, d := choices.Or(p.Defaults()), p.Base
	d.Objective, d.Eta, d.Beta, d.Start, d.Steps = c.Objective, c.Eta, c.Beta, c.Start, c.Steps
	if c.Case != nil {
		d.Objective = c.Case.Objective
	}
	if d.Objective != p.Base.Objective {
		d.Network = descent.Network{}
	}
	d = convention.Apply(d)
	if choices.Track == Plain {
		return d.WithoutMomentum()
	}
	return d
}

// Examples returns the runs that a key shows. Once --set has named a case or an η, that is one run.
func (p *Problem) Examples() []Choices {
	if len(p.Runs) == 0 || p.Settings.Has(ChooseCase) || p.Settings.Has(ChooseEta) {
		return []Choices{p.Defaults()}
	}
	examples := make([]Choices, len(p.Runs))
	for i, run := range p.Runs {
		examples[i] = p.Settings.Or(run).Or(p.Defaults())
	}
	return examples
}

var choiceNames = map[Choice]lazy.Pattern{
	ChooseEta:  lazy.Regexp(`^(?:learn(?:ing)?(?:rate)?|step(?:size|length)|lr|rate|eta|η|alpha|α|gamma|γ){1,2}$`),
	ChooseBeta: lazy.Regexp(`^(?:momentum(?:coefficient|parameter|factor|term|rate)?|beta|β|mu|μ){1,2}$`),
	ChooseStart: lazy.Regexp(`^(?:start(?:ing)?|init(?:ial)?)(?:at|point|value|values|weights?|guess|w|θ|theta|x)?0?$` +
		`|^(?:w|θ|theta|x)(?:start|init(?:ial)?)$`),
	ChooseSteps: lazy.Regexp(`^(?:(?:number|num|no|n|max|total)(?:of)?)?(?:steps|iterations|iters?|passes|epochs)$` +
		`|^(?:length|n)$`),
	ChooseCase: lazy.Regexp(`^(?:case|bowl|parabola)(?:no|number)?$`),
	ChooseObjective: lazy.Regexp(
		`^(?:my|own|the)?(?:(?:loss|cost|objective)?function|objective|loss|cost)(?:[lfj](?:w|x)?)?$` +
			`|^[lfj](?:w|x|θ)?$`),
}

var notInAName = lazy.Regexp(`[^\pL\d*'′]`)

// ChoiceNamed returns the choice that a label such as "Learning rate (α)" stands for.
func (p *Problem) ChoiceNamed(label string) (Choice, bool) {
	name := notInAName().ReplaceAllString(strings.ToLower(expr.Plain(label)), "")
	for _, choice := range AllChoices {
		isCaseLabel := choice == ChooseCase && name == strings.ToLower(p.CaseLabel) && p.HasCases()
		if isCaseLabel || choiceNames[choice]().MatchString(name) {
			if choice == ChooseObjective && p.HasCases() {
				return ChooseCase, name == "function"
			}
			return choice, true
		}
	}
	return "", false
}

var (
	functionHead   = lazy.Regexp(`^(?:[^=]*=)?(?:\s*lambda \pL+\s*:)?`)
	tupleNames     = lazy.Regexp(`^[^=]*=|\pL[\pL\d_]*(?:\(0\))?\s*=\s*|(?:np\.)?array`)
	tupleSeparator = lazy.Regexp(`\s*[,;]\s*|\s+`)
	caseWord       = lazy.Regexp(`^(?:case|function|bowl|parabola|no|#|\.|\s)+`)
	caseDetail     = lazy.Regexp(`^\(|\)$|\s*[(:=,].*$|\.$`)
)

// Read sets one choice from text.
func (p *Problem) Read(c *Choices, choice Choice, text string) error {
	var err error
	switch choice {
	case ChooseCase:
		c.Case, err = p.CaseNamed(text)
	case ChooseObjective:
		c.Objective, err = p.readObjective(text)
	case ChooseEta:
		c.Eta, err = readNumber(text)
	case ChooseBeta:
		c.Beta, err = readNumber(text)
	case ChooseStart:
		c.Start, err = p.readStart(text)
	case ChooseSteps:
		value, _ := expr.Evaluate(text)
		if c.Steps, _ = value.Integer(); c.Steps < 1 {
			c.Steps, err = 0, errors.New("it must be a whole number from 1 up")
		}
	}
	return err
}

func readNumber(text string) (number.Number, error) {
	value, err := expr.Evaluate(text)
	if err != nil {
		return number.Number{}, err
	}
	return value, nil
}

// CaseNamed finds a case by its name, as in "3", "Case 3", "f₂" or "f2 (w1, w2)".
func (p *Problem) CaseNamed(text string) (*Case, error) {
	fold := func(name string) string {
		name = strings.TrimPrefix(expr.Fold(expr.Plain(name)), strings.ToLower(p.CaseLabel))
		return strings.TrimSpace(caseDetail().ReplaceAllString(caseWord().ReplaceAllString(name, ""), ""))
	}
	wanted := fold(text)
	// NumPy and pandas save a case's number as 3.0 or 3.000e+00.
	if value, err := number.Parse(strings.Replace(strings.TrimSpace(text), ",", ".", 1)); err == nil {
		isNamedSo := slices.ContainsFunc(p.Cases, func(c Case) bool { return fold(c.Name) == wanted })
		if whole, ok := value.Integer(); ok && !isNamedSo {
			wanted = strconv.Itoa(whole)
		}
	}
	var names []string
	for _, digitsAlone := range []bool{false, true} {
		names = nil
		for i, c := range p.Cases {
			name := fold(c.Name)
			if digitsAlone {
				name = strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyz")
			}
			if name == wanted && name != "" {
				return &p.Cases[i], nil
			}
			names = append(names, c.Name)
		}
	}
	return nil, fmt.Errorf("the %s must be one of %s", p.CaseLabel, strings.Join(names, ", "))
}

func (p *Problem) readObjective(text string) (*expr.Expr, error) {
	vocabulary := expr.Knowing(p.Base.Weights...)
	if len(p.Base.Weights) == 1 {
		vocabulary.Spell(p.Base.Weights[0], "w", "x", "θ", "theta")
	}
	objective, err := expr.Parse(functionHead().ReplaceAllString(text, ""), vocabulary)
	if err == nil && len(objective.Names()) == 0 {
		return nil, fmt.Errorf("it does not depend on %s", p.Base.Weights[0])
	}
	return objective, err
}

func (p *Problem) readStart(text string) ([]number.Number, error) {
	text = expr.Plain(tupleNames().ReplaceAllString(text, ""))
	parts := []string{text}
	if count := len(p.Base.Weights); count > 1 {
		if parts = tupleSeparator().Split(strings.Trim(text, "()[] "), -1); len(parts) != count {
			return nil, fmt.Errorf("it needs %d numbers, as in %s", count, Tuple(p.Base.Start))
		}
	}
	start := make([]number.Number, len(parts))
	for i, part := range parts {
		var err error
		if start[i], err = readNumber(part); err != nil {
			return nil, err
		}
	}
	return start, nil
}

// takes reports whether --set can make the choice in this problem.
func (p *Problem) takes(choice Choice) bool {
	if p.Task == AskMinima || p.Task == AskRegimes || p.Task == AskFormulas && p.Base.Steps == 0 {
		return false
	}
	return p.Defaults().Has(choice)
}
