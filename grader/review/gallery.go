package review

import (
	"mime"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"sync"

	"stepcheck/grader/exhibit"
	"stepcheck/grader/intake"
	"stepcheck/grader/key"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

// gallery is one student's files, unpacked.
type gallery struct {
	student  intake.StudentID
	work     string
	files    []intake.Opened
	exhibits []exhibit.Exhibit
}

// galleries keeps the last few, since a page fetches its pictures one by one.
type galleries struct {
	mutex  sync.Mutex
	recent []*gallery
}

func (g *galleries) find(student intake.StudentID, work string) *gallery {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	for _, kept := range g.recent {
		if kept.student == student && kept.work == work {
			return kept
		}
	}
	return nil
}

func (g *galleries) keep(latest *gallery) {
	const mostKept = 2
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.recent = append([]*gallery{latest}, g.recent[:min(len(g.recent), mostKept-1)]...)
}

// galleryOf is called at the desk.
func (s *Server) galleryOf(student int) *gallery {
	result := s.desk.Results[student]
	if kept := s.galleries.find(result.ID, string(result.Digest)); kept != nil {
		return kept
	}
	g := &gallery{student: result.ID, work: string(result.Digest), files: intake.Unpack(s.desk.Student(student).Files)}
	g.exhibits = exhibit.Of(g.files, s.desk.Set)
	s.galleries.keep(g)
	return g
}

// query names one of the gallery's files or exhibits.
func (g *gallery) query(n int) string {
	return url.Values{"student": {string(g.student)}, "work": {g.work}, "n": {strconv.Itoa(n)}}.Encode()
}

// asked returns the one of a gallery's files or exhibits that a request names.
func asked[T intake.Opened | exhibit.Exhibit](s *Server, r *http.Request, list func(*gallery) []T) (T, error) {
	id := intake.StudentID(r.FormValue("student"))
	g := s.galleries.find(id, r.FormValue("work"))
	if g == nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if student := s.desk.Find(id); student >= 0 {
			g = s.galleryOf(student)
		}
	}
	n, err := strconv.Atoi(r.FormValue("n"))
	if g == nil || err != nil || n < 0 || n >= len(list(g)) {
		var none T
		return none, errNotHere
	}
	return list(g)[n], nil
}

func exhibitsOf(g *gallery) []exhibit.Exhibit { return g.exhibits }

func (s *Server) picture(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set(policyHeader, filePolicy)
	e, err := asked(s, r, exhibitsOf)
	if err != nil {
		return err
	}
	number, err := strconv.Atoi(r.FormValue("page"))
	switch {
	case e.Kind == exhibit.Picture:
		return send(w, e.MediaType, e.Content, nil)
	case e.Kind == exhibit.Document && err == nil:
		content, err := e.Page(r.Context(), number)
		return send(w, "image/png", content, err)
	}
	return errNotHere
}

func (s *Server) pages(w http.ResponseWriter, r *http.Request) error {
	e, err := asked(s, r, exhibitsOf)
	if err != nil {
		return err
	}
	count, err := e.Pages(r.Context())
	return send(w, textType, []byte(strconv.Itoa(count)), err)
}

// original is only ever saved, and never shown.
func (s *Server) original(w http.ResponseWriter, r *http.Request) error {
	file, err := asked(s, r, func(g *gallery) []intake.Opened { return g.files })
	if err != nil {
		return err
	}
	return sendToSave(w, file.Name, file.Content)
}

func sendToSave(w http.ResponseWriter, name string, content []byte) error {
	const longestName = 150
	disposition := map[string]string{"filename": report.Safe(path.Base(name), longestName)}
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", disposition))
	w.Header().Set(policyHeader, filePolicy)
	return send(w, "application/octet-stream", content, nil)
}

// result serves the files that the last run wrote, and no others.
func (s *Server) result(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	if !s.desk.Wrote(name) || !filepath.IsLocal(name) {
		return errNotHere
	}
	content, err := os.ReadFile(filepath.Join(s.desk.Folder, filepath.FromSlash(name)))
	if err != nil || path.Ext(name) == ".html" {
		return send(w, htmlType, content, err)
	}
	return sendToSave(w, name, content)
}

// key has the numbers of the id that is asked for, or else an example.
func (s *Server) key(w http.ResponseWriter, r *http.Request) error {
	set := s.desk.Set
	var err error
	if id := r.FormValue("numbers"); id != "" {
		if set, err = set.For(problems.StudentID(id)); err != nil {
			return err
		}
	}
	papers, err := key.Solve(set)
	if err != nil {
		return err
	}
	content, err := key.HTML(set, papers)
	return send(w, htmlType, content, err)
}
