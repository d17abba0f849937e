package key

import (
	"embed"

	"stepcheck/grader/page"
	"stepcheck/problems"
)

//go:embed *.html
var pages embed.FS

type keyPage struct {
	*problems.Set
	Papers []*Paper
}

var keyTemplate = page.New[keyPage](pages)

// HTML writes a key as one page, to print.
func HTML(set *problems.Set, papers []*Paper) ([]byte, error) {
	return keyTemplate.Render("key", keyPage{set, papers})
}
