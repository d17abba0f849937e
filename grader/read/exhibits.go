package read

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"stepcheck/grader/read/document"
	"stepcheck/grader/sheet"
)

// Exhibits is what a file holds for a person to mark.
type Exhibits struct {
	Images []Image
	// Prose is the plain text of a notebook's Markdown, or of a document's paragraphs.
	Prose string
}

// Image is a picture inside a file.
type Image struct {
	Name string // as in "cell 7, plot 1" or "image2.png"
	// MediaType goes by the content, and starts with "image/". An SVG may hold scripts.
	MediaType string
	Content   []byte
}

// ExhibitsOf unpacks a file's pictures and prose, which File does not keep. It leaves out whatever is damaged.
func ExhibitsOf(name string, content []byte) Exhibits {
	if len(content) > sheet.MaxFileSize {
		return Exhibits{}
	}
	file := newCandidate(name, content)
	var exhibits Exhibits
	images := mediaIn(file)
	if parse := formatOf(file).parse; parse != nil {
		if d, _ := parse(file); d != nil {
			exhibits.Prose = d.Prose()
			images = append(images, d.Images...)
		}
	}
	for _, image := range images {
		data, err := image.Load()
		if mediaType := mimetype.Detect(data).String(); err == nil && strings.HasPrefix(mediaType, "image/") {
			exhibits.Images = append(exhibits.Images, Image{Name: image.Name, MediaType: mediaType, Content: data})
		}
	}
	return exhibits
}

// mediaIn lists the pictures of an Office or OpenDocument file. image2 comes before image10.
func mediaIn(file *candidate) []document.Image {
	if file.parts.checkSizes() != nil {
		return nil
	}
	names := slices.Sorted(maps.Keys(file.parts))
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	var images []document.Image
	for _, name := range names {
		if folder := path.Base(path.Dir(name)); folder == "media" || folder == "pictures" {
			load := func() ([]byte, error) { return file.parts.unpack(name) }
			images = append(images, document.Image{Name: path.Base(name), Load: load})
		}
	}
	return images
}
