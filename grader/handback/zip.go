package handback

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"path"
	"sync"
	"time"
)

// Zip writes files as they come. It is safe for concurrent use.
type Zip struct {
	mutex   sync.Mutex
	archive *zip.Writer
}

// NewZip begins an archive, which Close ends.
func NewZip(w io.Writer) *Zip { return &Zip{archive: zip.NewWriter(w)} }

// Add writes some entries.
func (z *Zip) Add(files ...File) error {
	z.mutex.Lock()
	defer z.mutex.Unlock()
	for _, file := range files {
		header := &zip.FileHeader{Name: file.Name, Method: zip.Deflate, Modified: time.Now()}
		if path.Ext(file.Name) == ".xlsx" { // which is compressed already
			header.Method = zip.Store
		}
		entry, err := z.archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.Content); err != nil {
			return err
		}
	}
	return nil
}

// Close ends the archive.
func (z *Zip) Close() error { return z.archive.Close() }

func zipped(files ...File) ([]byte, error) {
	var content bytes.Buffer
	archive := NewZip(&content)
	err := errors.Join(archive.Add(files...), archive.Close())
	return content.Bytes(), err
}
