package choice

import (
	"stepcheck/grader/layout"
	"stepcheck/grader/sheet"
	"stepcheck/problems"
	"stepcheck/reference/number"
)

func isFromCode(label layout.Label) bool {
	return label.View != nil && label.Sheet.Origins.Of(label.Value.At).IsCode
}

func isFromName(label layout.Label) bool { return label.Value.At == sheet.Address{} }

// whereIs is empty in a spreadsheet.
func whereIs(label layout.Label) string {
	if label.View == nil || label.Sheet.Origins == nil {
		return ""
	}
	return label.Sheet.Origins.Name(label.Value.At)
}

// Firm returns the choices less those that were only assigned in code, which may have given the run other values.
// A case that is taken from a name, as from "lab-f3.csv", is no surer.
func (m Made) Firm() problems.Choices {
	firm := m.Choices
	if label, isLabelled := m.Labels[problems.ChooseCase]; isFromCode(label) || isLabelled && isFromName(label) {
		firm.Case = nil
	}
	for _, choice := range []problems.Choice{problems.ChooseEta, problems.ChooseBeta} {
		if isFromCode(m.Labels[choice]) {
			firm = firm.With(choice, number.Number{})
		}
	}
	return firm
}
