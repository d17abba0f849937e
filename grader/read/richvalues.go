package read

import (
	"strconv"
	"strings"
)

// richValues says what a cell holds when Excel saves #VALUE! in its place:
// an image, or else a newer kind of error or data. Each list leads into the next.
type richValues struct {
	metadata   valueMetadata
	values     richValueList
	structures richStructureList
}

type valueMetadata struct {
	Records []struct {
		Block int `xml:"v,attr"`
	} `xml:"valueMetadata>bk>rc"`
	Blocks []struct {
		Value int `xml:"i,attr"`
	} `xml:"futureMetadata>bk>extLst>ext>rvb"`
}

type richValueList struct {
	Items []struct {
		Structure int `xml:"s,attr"`
	} `xml:"rv"`
}

type richStructureList struct {
	Items []struct {
		Type string `xml:"t,attr"`
	} `xml:"s"`
}

// readRichValues leaves out what is missing or damaged.
func readRichValues(p parts) *richValues {
	var r richValues
	r.metadata, _ = decode[valueMetadata](p, "xl/metadata.xml")
	r.values, _ = decode[richValueList](p, "xl/richData/rdrichvalue.xml")
	r.structures, _ = decode[richStructureList](p, "xl/richData/rdrichvaluestructure.xml")
	return &r
}

// mayBeImage takes a cell's number in the metadata, which counts from 1.
// A value that cannot be traced may be an image, so a person should look at it.
func (r *richValues) mayBeImage(number string) bool {
	at, _ := strconv.Atoi(number)
	record, hasRecord := item(r.metadata.Records, at-1)
	block, hasBlock := item(r.metadata.Blocks, record.Block)
	if !hasRecord || !hasBlock {
		return true
	}
	value, hasValue := item(r.values.Items, block.Value)
	structure, hasStructure := item(r.structures.Items, value.Structure)
	return !hasValue || !hasStructure || strings.Contains(strings.ToLower(structure.Type), "image")
}

func item[T any](list []T, at int) (value T, found bool) {
	if at < 0 || at >= len(list) {
		return value, false
	}
	return list[at], true
}
