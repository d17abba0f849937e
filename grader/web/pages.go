package web

import (
	"strings"

	"stepcheck/grader/key"
	"stepcheck/grader/page"
	"stepcheck/grader/read"
	"stepcheck/problems"
)

type homePage struct {
	Sets   []*problems.Set
	Reveal bool
	// Accepted names the kinds of file that are read.
	Accepted   string
	MostUpload int64
}

var (
	homeTemplate      = page.New[homePage](files)
	statementTemplate = page.New[*problems.Set](files)
)

func (s *Server) home(*request) (reply, error) {
	content, err := homeTemplate.Render("home", homePage{
		Sets:       s.sets,
		Reveal:     s.reveal,
		Accepted:   strings.Join(read.Extensions, ", "),
		MostUpload: s.limits.Upload,
	})
	return reply{contentType: htmlType, content: content}, err
}

// description is all that the page needs to know of an offer.
type description struct {
	ID        offerID `json:"id"`
	Statement string  `json:"statement"` // as HTML
	Form      *form   `json:"form"`
	Counts    []link  `json:"counts"`
}

type link struct {
	ID    offerID `json:"id"`
	Title string  `json:"title"`
}

func (o *offer) link() link { return link{o.id, o.Title} }

func describe(_ *request, o *offer) (reply, error) {
	statement, err := statementTemplate.Render("statement", o.Set)
	if err != nil {
		return reply{}, err
	}
	d := description{ID: o.id, Statement: string(statement), Counts: []link{}}
	for _, other := range o.counts {
		d.Counts = append(d.Counts, other.link())
	}
	if o.form != nil {
		if d.Form, err = o.form(); err != nil {
			return reply{}, err
		}
	}
	return jsonReply(d)
}

func (s *Server) workbook(what string,
	layOut func(*problems.Set) ([]*key.Paper, error),
	write func(*problems.Set, []*key.Paper) ([]byte, error),
) func(*request, *offer) (reply, error) {
	return func(r *request, o *offer) (reply, error) {
		return inTurn(r.Context(), s.workers, func() (reply, error) {
			papers, err := layOut(o.Set)
			if err != nil {
				return reply{}, err
			}
			content, err := write(o.Set, papers)
			return reply{workbookType, string(o.ID) + "-" + what + ".xlsx", content}, err
		})
	}
}
