package xlsx

import (
	"archive/zip"
	"compress/flate"
	"io"
	"sync"

	"github.com/xuri/excelize/v2"
)

var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return compressor
}}

type pooled struct{ *flate.Writer }

func (p pooled) Close() error {
	defer compressors.Put(p.Writer)
	return p.Writer.Close()
}

// newArchive compresses for speed: at the default level, that is half the cost of a marked copy.
func newArchive(w io.Writer) excelize.ZipWriter {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(part io.Writer) (io.WriteCloser, error) {
		compressor := compressors.Get().(*flate.Writer)
		compressor.Reset(part)
		return pooled{compressor}, nil
	})
	return archive
}
