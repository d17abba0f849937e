package web

import (
	"mime"
	"net/http"

	"stepcheck/grader/key"
	"stepcheck/grader/page"
	"stepcheck/problems"
)

const (
	htmlType     = "text/html; charset=utf-8"
	workbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

func attachment(name string) string {
	return mime.FormatMediaType("attachment", map[string]string{"filename": name})
}

type (
	homePage struct {
		Sets   []*problems.Set
		Reveal bool
	}
	statementPage struct {
		*problems.Set
		// Grid is the template's cells, where there is one problem.
		Grid [][]string
	}
)

var (
	homeTemplate      = page.New[homePage](files)
	statementTemplate = page.New[statementPage](files)
)

func (s *Server) home(*http.Request) (reply, error) {
	content, err := homeTemplate.Render("home", homePage{s.sets, s.reveal})
	return reply{contentType: htmlType, content: content}, err
}

func (s *Server) statement(_ *http.Request, o offer) (reply, error) {
	data := statementPage{Set: o.Set}
	if len(o.Problems) == 1 {
		papers, err := key.Blanks(o.Set)
		if err != nil {
			return reply{}, err
		}
		data.Grid = papers[0].Cells()
	}
	content, err := statementTemplate.Render("statement", data)
	return reply{contentType: htmlType, content: content}, err
}

func (s *Server) workbook(what string,
	layOut func(*problems.Set) ([]*key.Paper, error),
	write func(*problems.Set, []*key.Paper) ([]byte, error),
) func(*http.Request, offer) (reply, error) {
	return func(r *http.Request, o offer) (reply, error) {
		return s.work(r.Context(), func() (reply, error) {
			papers, err := layOut(o.Set)
			if err != nil {
				return reply{}, err
			}
			content, err := write(o.Set, papers)
			return reply{workbookType, string(o.ID) + "-" + what + ".xlsx", content}, err
		})
	}
}
