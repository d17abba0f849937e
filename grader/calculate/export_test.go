package calculate

import (
	"maps"
	"slices"
)

// Functions lists all that are trusted.
func Functions() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(ofValues)), maps.Keys(ofRanges))
}
