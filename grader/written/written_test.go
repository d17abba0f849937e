package written_test

import (
	"math"
	"strings"
	"testing"

	"stepcheck/grader/sheet"
	"stepcheck/grader/written"
	"stepcheck/reference/number"
)

// read reads text in a file that also holds some other cells.
func read(text string, others ...string) written.Value {
	cells := []sheet.Cell{{Text: text}}
	for _, other := range others {
		cells = append(cells, sheet.Cell{Text: other})
	}
	return written.StyleOf(&sheet.Book{Sheets: []*sheet.Sheet{{Cells: cells}}}).Read(cells[0])
}

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]float64{
		"−1": -1, "－1": -1, "﹣1": -1, "–1.5": -1.5, "- 2": -2, "+3": 3, ".823": 0.823, "5.": 5, "3,14": 3.14,
		"0,125":      0.125,
		"78.539 816": 78.539816, "1 234,5": 1234.5, "1\u202f234.5": 1234.5, "1'234.5": 1234.5, "1,234.5": 1234.5,
		"1.234,5": 1234.5, "1,234,567": 1234567,
		"1.2E-3": 0.0012, "1,2E-3": 0.0012, "1.2×10^-3": 0.0012, "1.2 x 10⁻³": 0.0012, "1*10^5": 1e5, "1 e10": 1e10,
		"1/50": 0.02, "-197/50": -3.94, "1 1/2": 1.5, "½": 0.5, "20 - 1.72e^3.168": 20 - 1.72*math.Exp(3.168),
		"=4-0.06": 3.94,
		"≈ 0.68":  0.68, "~0.68": 0.68, "4 - 0.06 = 3.94": 3.94, "0.667 (3 d.p.)": 0.667, "0.333...": 0.333, "'0.5": 0.5,
		"np.float64(0.25)": 0.25, "tensor(0.25)": 0.25, "[0.25]": 0.25, "(2.5)": -2.5,
	} {
		if got := read(text); !got.IsNumber() || math.Abs(got.Number.Float64()-want) > 1e-12*math.Abs(want) {
			t.Errorf("%q is read as %v %s, want %v", text, got.Number.Float64(), got.Why, want)
		}
	}
}

func TestTheRestOfTheFileSettlesAComma(t *testing.T) {
	t.Parallel()
	for other, want := range map[string]float64{"0.06": 1234, "0,06": 1.234} {
		if got := read("1,234", other).Number.Float64(); got != want {
			t.Errorf("beside %s it is %v, want %v", other, got, want)
		}
	}
}

func TestWhatIsNotANumberSaysWhy(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"1,234": "ambiguous", "Jan-50": "date", "01/02/2026": "date", "#REF!": "error", "see above": "not a number",
		"1 2": "not a number",
		"1/0": "no value", "9^9^9^9": "too large", "1e999999999": "limit", strings.Repeat("(", 200_000): "too long",
	} {
		if got := read(text); got.Kind != written.Unreadable || !strings.Contains(got.Why, want) {
			t.Errorf("%.20q gives %+v, want a reason with %q", text, got, want)
		}
	}
	for text, want := range map[string]written.Kind{"nan": written.Overflow, "-inf": written.Overflow,
		"#NUM!": written.Overflow, "—": written.Blank, "…": written.Blank} {
		if got := read(text).Kind; got != want {
			t.Errorf("%q is of kind %d, want %d", text, got, want)
		}
	}
}

func TestWhatANumberStandsFor(t *testing.T) {
	t.Parallel()
	least := written.Precision{Decimals: 2, Figures: 3}
	for _, c := range []struct {
		text  string
		value float64
		want  bool
	}{
		{"0.499", 0.4985, true}, {"0.498", 0.4985, true}, {"0.497", 0.4985, false}, {"0.5999999999999996", 0.6, true},
		{"0", 1e-15, true}, {"0", 0.02, false}, {"4", 4.07, false}, {"-2460", -2467, true}, {"-2460", -2454, false},
		{"1.0001", 1.0003, false}, {"1/3", 0.3334, false},
	} {
		if got := read(c.text).Interval(least).Contains(number.Float(c.value)); got != c.want {
			t.Errorf("%s stands for %v: %v, want %v", c.text, c.value, got, c.want)
		}
	}
}
