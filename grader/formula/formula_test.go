package formula_test

import (
	"slices"
	"strings"
	"testing"

	"stepcheck/fixtures/trial"
	"stepcheck/grader/formula"
	"stepcheck/grader/report"
	"stepcheck/problems"
)

func TestAnswers(t *testing.T) {
	t.Parallel()
	// Each answer begins with the symbol of its verdict, and may end with the mistake that is named.
	for id, questions := range map[string]map[string][]string{
		"exp-formulas": {
			"Prediction": {"✓w0*exp(w1*x)", "✓w_0 e^{w_1 x}", "✓ŷ = w₀·e^(w₁x)", "✓(e^x)^w1 * w0", "✓w0*np.exp(w1*x)",
				"✗w0*e^(w1+x)", "✗(w0*e)^(w1*x)", "!w0*e^w1x", "?the usual", "✗y - Loss"},
			"Loss": {"✓y - Pred", "✓y − w0e^(w1x)", "✓y - ŷ", "✗Pred - y#loss-sign",
				"✗(y - Pred)^2#loss-squared"},
			"Cost": {"✓Loss^2", "✓(y - Prediction)²", "✗Loss^2/2#cost-factor"},
			"Dw0": {"✓-2*Loss*e^(w1*x)", "✓2(Pred - y)exp(w1 x)", "✓-2 Loss Pred/w0",
				"✗2*Loss*e^(w1*x)#gradient-sign", "✗-2*Loss#missing-chain-factor"},
			"Dw1": {"✓-2xLoss·Pred", `✓$-2(y - w_0 e^{w_1 x}) w_0 x e^{w_1 x}$`,
				"✓∂C/∂w1 = -2*Loss*w0*x*exp(w1*x)", "✗-2*Loss*Pred#missing-chain-factor", "✗Dw0*w0*x"},
		},
		"quad-procedure": {
			"locals":     {"✓w2, Dw2", "✓Dw2 w2", "✓local w0,w1,w2,Dw0,Dw1,Dw2;", "✓w2 and Dw2", "✗w2", "✗w2, Dw1"},
			"initialise": {"✓w2:=0;", "✓w2 = 0.0", "✓0", "✓w0:=0: w1:=0: w2:=0:", "✗w2:=1", "✗w1:=0"},
			"Prediction": {"✓Prediction := w2*X^2 + w1*X + w0;", "✓w0 + X(w1 + w2 X)", "✓w₂x² + w₁x + w₀",
				"✗w2*X + w1*X + w0"},
			"Dw2": {"✓-2*X**2*Loss", "✓Dw2 := -2*(Y - Prediction)*X^2:", "✗-2*Loss*2*X", "✗Dw1*X"},
			"update": {"✓w2:=w2-Dw2*eta:", "✓w2 ← w2 − ηDw2", "✓w2 -= eta*Dw2", "✗w2 := w2 + eta*Dw2#update-sign",
				"✗w2 := w2 - Dw2#wrong-eta", "✗w1 := w2 - eta*Dw2"},
			"stop": {"✓abs(Dw2) < 10^(-8)", "✓and |Dw2| < 1e-8", "✓0.00000001 > abs(Dw2)",
				"✓abs(Dw1)<1e-8 and abs(Dw2)<1e-8", "✓-1e-8 < Dw2 < 1e-8", "✗Dw2 < 1e-8", "✗abs(Dw2) < 1e-6",
				"✗abs(w2) < 1e-8", "?Dw2 is small"},
			"return": {"✓w2", "✓return [w0, w1, w2];", "✗Dw2", "✗w1"},
		},
	} {
		p := trial.Must(problems.Load(id)).Problems[0]
		judge := formula.NewJudge(p, p.Conventions()[0])
		for name, answers := range questions {
			q := p.Questions[slices.IndexFunc(p.Questions, func(q problems.Question) bool { return q.Name == name })]
			for _, answer := range answers {
				symbol := string([]rune(answer)[0])
				text, mistake, named := strings.Cut(answer[len(symbol):], "#")
				got := judge.Answer(q, text, formula.Own{})
				if got.Verdict.Symbol() != symbol || named && string(got.Mistake) != mistake ||
					got.Verdict == report.Wrong && got.Message == "" {
					t.Errorf("%s, %s: got %+v, want %s", id, name, got, answer)
				}
			}
		}
	}
}
