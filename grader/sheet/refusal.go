package sheet

// Limits on one file.
const (
	MaxFileSize = 20 << 20
	MaxCells    = 250_000
)

// Cause is the kind of reason why a file cannot be read.
type Cause string

// The causes of a Refusal.
const (
	Empty       Cause = "empty"
	Damaged     Cause = "damaged"
	TooLarge    Cause = "too-large"
	Unsupported Cause = "unsupported"
	Archive     Cause = "zip"
	// Drawing is a picture or a document, which may well be the part of the work that a person marks.
	Drawing Cause = "not-a-table"
)

// Refusal says what a file is, and what to do about it.
type Refusal struct {
	File    string
	Cause   Cause
	Message string
}

func (r *Refusal) Error() string { return r.File + ": " + r.Message }
