package intake

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// unicodeName returns the name in an entry's Unicode Path field, if it has a current one (APPNOTE 4.6.9).
func unicodeName(f *zip.File) string {
	const unicodePath, fieldHead, pathHead = 0x7075, 4, 5
	for extra := f.Extra; len(extra) >= fieldHead; {
		end := min(len(extra), fieldHead+int(binary.LittleEndian.Uint16(extra[2:])))
		if data := extra[fieldHead:end]; binary.LittleEndian.Uint16(extra) == unicodePath && len(data) > pathHead {
			if binary.LittleEndian.Uint32(data[1:]) == crc32.ChecksumIEEE([]byte(f.Name)) {
				return string(data[pathHead:])
			}
		}
		extra = extra[end:]
	}
	return ""
}

// codePages are those that Windows has written names in. The first gives every byte a character of its own.
var codePages = []encoding.Encoding{
	charmap.CodePage850, charmap.CodePage866, charmap.Windows1252, charmap.Windows1251,
	simplifiedchinese.GBK, japanese.ShiftJIS,
}

// decodeNames reads those names that are not UTF-8 in the one code page that makes them most like words.
// The guess may spell a name wrongly, but it loses no byte, so it never makes two names one.
func decodeNames(names []string) []string {
	if !slices.ContainsFunc(names, func(name string) bool { return !utf8.ValidString(name) }) {
		return names
	}
	var best []string
	least := math.MaxInt
	for _, page := range codePages {
		if decoded, oddities, isWhole := decodeIn(page, names); isWhole && oddities < least {
			best = decoded
			least = oddities
		}
	}
	return best
}

func decodeIn(page encoding.Encoding, names []string) (decoded []string, oddities int, isWhole bool) {
	decoded = slices.Clone(names)
	for i, name := range names {
		if utf8.ValidString(name) {
			continue
		}
		decoded[i], _ = page.NewDecoder().String(name) // a failure shows in the next check
		if again, err := page.NewEncoder().String(decoded[i]); err != nil || again != name {
			return nil, 0, false
		}
		oddities += odditiesIn(decoded[i])
	}
	return decoded, oddities, true
}

// odditiesIn counts what names do not have: symbols, and words that change script or case, or are all accents.
func odditiesIn(name string) (count int) {
	isAccented := func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) }
	previous := ' '
	for _, r := range name {
		isForeign := r > unicode.MaxASCII || previous > unicode.MaxASCII
		isInWord := isForeign && unicode.IsLetter(previous) && unicode.IsLetter(r)
		switch {
		case r > unicode.MaxASCII && !unicode.IsLetter(r):
			count += 2
		case !isInWord:
		case unicode.Is(unicode.Latin, r) != unicode.Is(unicode.Latin, previous),
			unicode.IsLower(previous) && unicode.IsUpper(r),
			isAccented(previous) && isAccented(r):
			count++
		}
		previous = r
	}
	return count
}
