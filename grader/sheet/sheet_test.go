package sheet_test

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"stepcheck/grader/sheet"
)

func TestAddressesAgreeWithExcelize(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"A1", "$G$4", "g$4", "Z9", "AA10", "XFD1048576", "XFE1", "A1048577", "A0", "A-1", "A", "7", "", "A1B", "η1",
		"ZZZZZZZZZZZZZZZZ1", "A99999999999999999999",
	} {
		col, row, wantErr := excelize.CellNameToCoordinates(text)
		got, err := sheet.ParseAddress(text)
		if (err == nil) != (wantErr == nil) || err == nil && got != (sheet.Address{Row: row, Col: col}) {
			t.Errorf("%q gives %v, %v; want column %d, row %d, %v", text, got, err, col, row, wantErr)
		}
	}
}

func TestAFormulaCopiedFromC3ToD5(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ master, want string }{
		{"= A1+$A1+A$1+$A$1", "B3+$A3+B$1+$A$1"},
		{"SUM(A1:Z9)/COUNT($A$1:A2)", "SUM(B3:AA11)/COUNT($A$1:B4)"},
		{"SUM(A:B,$A:A,1:2,$1:1)", "SUM(B:C,$A:B,3:4,$1:3)"},
		{"LOG10(A1)+ATAN2(A1,LOG10)", "LOG10(B3)+ATAN2(B3,LOH12)"},
		{`IF(A1="A1","say ""B2""",B2)`, `IF(B3="A1","say ""B2""",C4)`},
		{`Run1!A1+'Q1 ''A1'' "x'!B2+Jan:Mar!A1`, `Run1!B3+'Q1 ''A1'' "x'!C4+Jan:Mar!B3`},
		{"1E5+1.5E3+2E-3*E3", "1E5+1.5E3+2E-3*F5"},
		{"eta*w_1+rate1+ηA1+A1.old+TRUE", "eta*w_1+rate1+ηA1+A1.old+TRUE"},
		{"Tab1[[#This Row],[X1]]*Tab1[a']B2]+[1]S1!A1", "Tab1[[#This Row],[X1]]*Tab1[a']B2]+[1]S1!B3"},
		{"A1:INDEX(B:B,2)", "B3:INDEX(C:C,2)"},
		{"XFD1+SUM(A1:A1048576)+#REF!", "#REF!+SUM(#REF!)+#REF!"},
		{`A1&"never closed B2`, `B3&"never closed B2`},
	} {
		copied := sheet.NewFormula(c.master).Copied(sheet.Address{Row: 3, Col: 3}, sheet.Address{Row: 5, Col: 4})
		if !copied.Equal(sheet.NewFormula(c.want)) {
			t.Errorf("%s becomes %s, want %s", c.master, copied.Text(), c.want)
		}
	}
}

func FuzzCopiedFormula(f *testing.F) {
	f.Add(`SUM('a b'!$A1:B$2,C:C)&"A1"&T[x]`)
	f.Fuzz(func(t *testing.T, text string) {
		formula := sheet.NewFormula(text)
		copied := formula.Copied(sheet.Address{Row: 1, Col: 1}, sheet.Address{Row: 2, Col: 2})
		if (copied.Text() == "") != formula.IsZero() {
			t.Errorf("%q becomes %q", text, copied.Text())
		}
	})
}
