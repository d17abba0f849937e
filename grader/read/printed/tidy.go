package printed

import (
	"strings"

	"stepcheck/reference/lazy"
)

var (
	colour     = lazy.Regexp("\x1b\\[[\\d;?]*[A-Za-z]")
	warning    = lazy.Regexp(`\b[A-Z]\w*Warning: `)
	progress   = lazy.Regexp(`\d%\|.*\||\dit \[\d+:\d`)
	timestamp  = lazy.Regexp(`^\[?(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:[.,]\d+)?\]?`)
	kerasBar   = lazy.Regexp(`^[\x08 ]*\d+/\d+ .*\d[mu]?s/step(?: - )?`)
	tensorFlow = lazy.Regexp(`<tf\.[^<>]*? numpy= ?([^<>]*)>`)
	// What numpy, PyTorch, TensorFlow and the like write around their numbers.
	wrappers = strings.NewReplacer(
		"np.array(", "(", "array(", "(", "Array(", "(", "matrix(", "(", "tf.Tensor(", "(", "tensor(", "(",
		"np.float64(", "(", "np.float32(", "(", "np.int64(", "(", "np.int32(", "(", "Decimal(", "(",
	)
	details = lazy.Regexp(`,\s*(?:grad_fn=<[^>]*>|shape=\([^)]*\)|(?:dtype|device|requires_grad|weak_type)=[\w.:']+)`)
)

// tidy drops what no student meant to print, and makes a gap of a ruled line.
func tidy(lines []Line) []Line {
	kept := make([]Line, 0, len(lines))
	followsWarning := false
	for _, line := range lines {
		text := line.Text
		// Python quotes the line of code under a warning.
		isQuoted := followsWarning && strings.HasPrefix(text, "  ") && strings.ContainsAny(text, "=(*")
		followsWarning = strings.Contains(text, "Warning: ") && warning().MatchString(text)
		isProgress := strings.Contains(text, "/s") && progress().MatchString(text)
		if !isQuoted && !followsWarning && !isProgress && !isFooter(text) {
			kept = append(kept, Line{Number: line.Number, Text: plain(text)})
		}
	}
	return joinWrapped(kept)
}

var footer = lazy.Regexp(`^\[\d+ rows x \d+ columns\]$|^(?:Name: .*, )?(?:Length: \d+, )?dtype: \w+$`)

// isFooter spots what pandas prints under a DataFrame or a Series.
func isFooter(text string) bool {
	return (strings.HasSuffix(text, "columns]") || strings.Contains(text, "dtype: ")) && footer().MatchString(text)
}

var lookalikes = strings.NewReplacer(
	"│", "|", "┃", "|", "┆", "|", "║", "|", "\u00a0", " ", "：", ":", "，", ", ", "＝", "=",
)

func plain(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colour().ReplaceAllString(text, "")
	}
	if text != "" && (isDigit(text[0]) || text[0] == '[') && strings.Count(text, ":") > 1 {
		text = timestamp().ReplaceAllString(text, "")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		text = lookalikes.Replace(text)
	}
	if strings.Contains(text, "/step") {
		text = kerasBar().ReplaceAllString(text, "")
	}
	if strings.Contains(text, "<tf.") {
		text = tensorFlow().ReplaceAllString(text, "$1")
	}
	text = strings.ReplaceAll(text, "->", "→")
	if !strings.ContainsFunc(text, isNoRule) {
		return ""
	}
	return restated(strings.TrimRight(text, " \r"))
}

func isNoRule(r rune) bool {
	const firstBoxDrawing, lastBoxDrawing = '─', '╿'
	return !strings.ContainsRune(" \t\r-=_*#~+|:", r) && (r < firstBoxDrawing || r > lastBoxDrawing)
}

// joinWrapped makes one line of an array that was printed over several, and unwraps its numbers.
func joinWrapped(lines []Line) []Line {
	joined := lines[:0]
	for len(lines) > 0 {
		line := lines[0]
		count := wrappedLines(lines)
		if count > 1 {
			// Each line end stays, so that a number can still be traced to its line.
			var text strings.Builder
			for _, part := range lines[:count] {
				text.WriteString(part.Text + "\n")
			}
			line.Text = strings.TrimSuffix(text.String(), "\n")
		}
		line.Text = unwrapped(line.Text)
		joined = append(joined, line)
		lines = lines[count:]
	}
	return joined
}

func unwrapped(text string) string {
	if !strings.Contains(text, "(") {
		return text
	}
	bare := wrappers.Replace(text)
	if bare == text {
		return text
	}
	return details().ReplaceAllString(bare, "")
}

// wrappedLines counts the lines up to the one that closes the first one's brackets. All but the first are indented.
func wrappedLines(lines []Line) int {
	if !strings.Contains(lines[0].Text, "[") && !strings.HasPrefix(lines[0].Text, "(") {
		return 1
	}
	open := 0
	for i, line := range lines {
		if i > 0 && !strings.HasPrefix(line.Text, " ") {
			return i
		}
		open += strings.Count(line.Text, "[") + strings.Count(line.Text, "(")
		open -= strings.Count(line.Text, "]") + strings.Count(line.Text, ")")
		if open <= 0 {
			return i + 1
		}
	}
	return len(lines)
}
