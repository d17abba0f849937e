package read

import (
	"fmt"

	"stepcheck/grader/sheet"
)

// Advice that several refusals end with.
const (
	saveAsXLSX   = "; open it and save it as .xlsx or .csv"
	copyTheTable = "; copy the table into an .xlsx or .csv file"
	typeTheTable = "; type the table into an .xlsx or .csv file"
	handInLess   = "; hand in less, such as every tenth step of a long run"
	saveOnlyWork = "; save a copy with only the work in it"
)

var (
	errEmpty        = refuse(sheet.Empty, "the file is empty; check that it was saved")
	errDamaged      = refuse(sheet.Damaged, "the file is damaged or incomplete; save or download it again")
	errProtected    = refuse(sheet.Unsupported, "the file is password-protected; save a copy without a password")
	errOnlyPictures = refuse(sheet.Drawing,
		"the work is a picture or a text box, and its numbers cannot be read; type the table into the sheet's cells")
	errOnlyPlots = refuse(sheet.Drawing,
		"the work is only plots or pictures, which a person must mark; to have a run checked, print or type its steps")
	errTooManyCells = refuse(sheet.TooLarge, fmt.Sprintf(
		"too large: it has more than %d cells, or more columns than a spreadsheet%s", sheet.MaxCells, saveOnlyWork))
)

func refuse(cause sheet.Cause, message string) *sheet.Refusal {
	return &sheet.Refusal{Cause: cause, Message: message}
}

func tooLarge(what string, limit int) *sheet.Refusal {
	const megabyte = 1 << 20
	return refuse(sheet.TooLarge, fmt.Sprintf("too large: %s more than %d MB%s", what, limit/megabyte, saveOnlyWork))
}
