package xlsx

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"hash/crc32"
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

// smallPart is the size below which compressing costs much time, and saves little room.
const smallPart = 16 << 10

// Pack compresses for speed: at the default level, that is half the cost of a marked copy.
// untouched holds parts of another workbook, which go in as they are packed there.
func (p Parts) Pack(untouched ...*zip.File) ([]byte, error) {
	var content bytes.Buffer
	content.Grow(2 * smallPart)
	archive := zip.NewWriter(&content)
	archive.RegisterCompressor(zip.Deflate, func(part io.Writer) (io.WriteCloser, error) {
		compressor := compressors.Get().(*flate.Writer)
		compressor.Reset(part)
		return pooled{compressor}, nil
	})
	for _, name := range slices.Sorted(maps.Keys(p)) {
		part, err := create(archive, name, p[name])
		if err == nil {
			_, err = part.Write(p[name])
		}
		if err != nil {
			return nil, err
		}
	}
	for _, part := range untouched {
		if err := archive.Copy(part); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return content.Bytes(), err
}

func create(archive *zip.Writer, name string, content []byte) (io.Writer, error) {
	if len(content) >= smallPart {
		return archive.Create(name)
	}
	size := uint64(len(content))
	return archive.CreateRaw(&zip.FileHeader{
		Name: name, Method: zip.Store, CRC32: crc32.ChecksumIEEE(content),
		CompressedSize64: size, UncompressedSize64: size,
	})
}

// SetAside returns a workbook without some of its parts, and those parts. Nothing is unpacked.
func SetAside(workbook []byte, isAside func(name string) bool) (rest []byte, aside []*zip.File, err error) {
	archive, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, err
	}
	var kept []*zip.File
	for _, part := range archive.File {
		if isAside(part.Name) {
			aside = append(aside, part)
		} else {
			kept = append(kept, part)
		}
	}
	rest, err = Parts{}.Pack(kept...)
	return rest, aside, err
}
