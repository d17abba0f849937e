package xlsx

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"
)

// Parts is the files inside a workbook, by name.
type Parts map[string][]byte

// collector stands in for excelize's zip writer, so that the parts can be edited before they are packed.
type collector Parts

func (c collector) Create(name string) (io.Writer, error) {
	c[name] = nil
	return partWriter{c, name}, nil
}

func (c collector) AddFS(fs.FS) error { return errors.ErrUnsupported }

func (c collector) Close() error { return nil }

type partWriter struct {
	parts collector
	name  string
}

func (w partWriter) Write(content []byte) (int, error) {
	w.parts[w.name] = append(w.parts[w.name], content...)
	return len(content), nil
}

var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return compressor
}}

type pooled struct{ *flate.Writer }

func (p pooled) Close() error {
	defer compressors.Put(p.Writer)
	return p.Writer.Close()
}

// Pack compresses for speed: at the default level, that is half the cost of a marked copy.
func (p Parts) Pack() ([]byte, error) {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	archive.RegisterCompressor(zip.Deflate, func(part io.Writer) (io.WriteCloser, error) {
		compressor := compressors.Get().(*flate.Writer)
		compressor.Reset(part)
		return pooled{compressor}, nil
	})
	for _, name := range slices.Sorted(maps.Keys(p)) {
		part, err := archive.Create(name)
		if err == nil {
			_, err = part.Write(p[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return content.Bytes(), err
}
