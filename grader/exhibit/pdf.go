package exhibit

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// A browser's own viewer would run a PDF's scripts. So pages are drawn here, by PDFium built without scripting,
// in a WebAssembly sandbox that has no files and no network.

const (
	mostMemoryPages = 8192 // of 64 KB
	longestDrawing  = 30 * time.Second
)

var renderers = sync.OnceValues(func() (pdfium.Pool, error) {
	workers := min(runtime.GOMAXPROCS(0), 2)
	return webassembly.Init(webassembly.Config{
		Context:  experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxIdle:  workers,
		MaxTotal: workers,
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		RuntimeConfig: wazero.NewRuntimeConfig().
			WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
			WithMemoryLimitPages(mostMemoryPages).
			WithCloseOnContextDone(true),
	})
})

// withDocument opens a PDF in a sandbox of its own, which is stopped if it takes too long.
func withDocument(ctx context.Context, content []byte, use func(pdfium.Pdfium, references.FPDF_DOCUMENT) error) error {
	pool, err := renderers()
	if err != nil {
		return err
	}
	instance, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return err
	}
	watchdog := time.AfterFunc(longestDrawing, func() { _ = instance.Kill() }) // the call in hand then fails
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &content})
	if err == nil {
		err = use(instance, opened.Document)
	}
	if !watchdog.Stop() {
		return errors.New("it takes too long to draw")
	}
	return errors.Join(err, instance.Close())
}

// Pages counts a Document's pages. The first call takes some seconds.
func (e Exhibit) Pages(ctx context.Context) (count int, err error) {
	err = withDocument(ctx, e.Content, func(instance pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		pages, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: document})
		if err == nil {
			count = pages.PageCount
		}
		return err
	})
	return count, err
}

// Page draws one page of a Document, counted from 0, as a PNG. What was drawn on it with a pen is included.
func (e Exhibit) Page(ctx context.Context, number int) ([]byte, error) {
	const width, height = 1300, 2400
	var content bytes.Buffer
	err := withDocument(ctx, e.Content, func(instance pdfium.Pdfium, document references.FPDF_DOCUMENT) error {
		drawn, err := instance.RenderPageInPixels(&requests.RenderPageInPixels{
			Page:        requests.Page{ByIndex: &requests.PageByIndex{Document: document, Index: number}},
			Width:       width,
			Height:      height,
			RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT,
		})
		if err != nil {
			return err
		}
		defer drawn.Cleanup()
		return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&content, drawn.Result.RenderedImage)
	})
	return content.Bytes(), err
}
