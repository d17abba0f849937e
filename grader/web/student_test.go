package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/web"
	"stepcheck/problems"
)

const (
	seed    = "a secret of this term"
	halving = "halving/halving"
	// halvingFile has a comment and a hint, which are the instructor's alone until a student makes that mistake.
	halvingFile = `title = "Halving"
seed = "` + seed + `"
steps = 3 # a private remark
[state]
x = "first"
[[columns]]
name = "x"
formula = "x/2"
[[mistakes]]
id = "thirds"
hint = "A private hint."
formulas = { x = "x/3" }
[vary]
first = { from = 1001, to = 9999, by = 2 }
`
)

func halvingSet(t *testing.T) *problems.Set {
	t.Helper()
	return trial.Must(problems.Load(trial.Write(t, t.TempDir(), "halving.toml", halvingFile)))
}

// startOf is the number that the command line gives a student.
func startOf(set *problems.Set, id problems.StudentID) float64 {
	return trial.Must(set.For(id)).Problems[0].Constants["first"].Float64()
}

func halved(start float64) string {
	return fmt.Sprintf("step,x\n1,%v\n2,%v\n3,%v\n", start/2, start/4, start/8)
}

func TestEachStudentIsShownAndMarkedByTheirOwnNumbers(t *testing.T) {
	t.Parallel()
	set := halvingSet(t)
	server := httptest.NewServer(web.New([]*problems.Set{set}, false, untimed()).Handler(true))
	defer server.Close()
	const query = "?problem=" + halving + "&student="
	ada := startOf(set, "ada")
	for id, isAda := range map[string]bool{"ada": true, "+ADA+": true, "bob": false} {
		_, statement := get(t.Context(), server.URL+"/problem"+query+id)
		_, template := get(t.Context(), server.URL+"/template"+query+id)
		_, marks := post(t.Context(), server.URL+"/check"+query+id, []byte(halved(ada)))
		got := [3]bool{
			strings.Contains(statement, fmt.Sprint(ada)),
			strings.Contains(fmt.Sprint(trial.Open([]byte(template)).GetRows("halving")), fmt.Sprint(ada)),
			strings.Contains(summaryIn(marks), "(100%)"),
		}
		if got != [3]bool{isAda, isAda, isAda} {
			t.Errorf("for %q, the statement, template and marks fit ada's numbers: %v", id, got)
		}
	}
	for _, path := range []string{"/problem", "/template"} {
		if status, body := get(t.Context(), server.URL+path+query+"+"); status != http.StatusBadRequest {
			t.Errorf("with no id, %s gives %d %.100q", path, status, body)
		}
	}
	tagged := "stepcheck setting: student=ada\n\n" + halved(ada)
	_, marks := post(t.Context(), server.URL+"/check"+query+"bob", []byte(tagged))
	if strings.Contains(summaryIn(marks), "(100%)") || !strings.Contains(marks, "was made for the id ada") {
		t.Errorf("ada's template, checked by bob, gives %.600s", marks)
	}
}

func TestNothingGivesAwayTheSeedTheFileOrAnAnswer(t *testing.T) {
	t.Parallel()
	set := halvingSet(t)
	ada := startOf(set, "ada")
	slipped := []byte(fmt.Sprintf("step,x\n1,%v\n2,7\n3,3.5\n", ada/2))
	for _, reveal := range []bool{false, true} {
		server := httptest.NewServer(web.New([]*problems.Set{set}, reveal, untimed()).Handler(true))
		defer server.Close()
		secrets := []string{seed, "private", "[vary]", "9999", set.Sources[0].Path}
		paths := []string{"/", "/problem", "/template", "/check", "/marked"}
		if reveal {
			paths = append(paths, "/key")
		} else {
			secrets = append(secrets, fmt.Sprint(ada/4), fmt.Sprint(ada/8))
		}
		for _, path := range paths {
			url := server.URL + path + "?problem=" + halving + "&student=ada"
			status, body := get(t.Context(), url)
			if path == "/check" || path == "/marked" {
				status, body = post(t.Context(), url, slipped)
			}
			if strings.HasPrefix(body, "PK") {
				body = fmt.Sprint(trial.Unzip([]byte(body)))
			}
			for _, secret := range secrets {
				if status != http.StatusOK || strings.Contains(body, secret) {
					t.Errorf("with reveal = %v, %s gives %d; want 200, and no %q", reveal, path, status, secret)
				}
			}
		}
	}
}

func TestThePageAsksForAnIDAndKeepsEachStudentsDraft(t *testing.T) {
	t.Parallel()
	set := halvingSet(t)
	sets := append(course(), set)
	onBothScreensOf(t, sets, line, func(s student) {
		giveID := func(id problems.StudentID) {
			s.typeOver("#student", string(id)+"\r")
			s.awaitText("#statement", string(id))
			s.awaitText("#statement", fmt.Sprint(startOf(set, id)))
		}
		s.expect(node("#who")+".hidden", "true")
		s.choose("#problem", halving)
		s.await(isInView("#student"))
		s.expect(node("#statement")+".checkVisibility()", "false")
		s.screenshot("-asking")

		giveID("ada")
		s.upload("work.csv", []byte(halved(startOf(set, "ada"))))
		s.check("10 of 10")
		s.reload()
		s.awaitText("#status", "10 of 10")

		giveID("bob")
		s.expect(`document.querySelectorAll(".file").length`, "0")
		s.awaitText("#status", "No marks yet")
		giveID("Ada")
		s.awaitText("#status", "10 of 10")
	})
}
