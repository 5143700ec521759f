package visual

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"

	"golang.org/x/image/draw"

	"github.com/waadmin/waadmin/internal/format/picture"
	"github.com/waadmin/waadmin/internal/qa/findings"
)

// A picture is compared as a grid of greys, so that a pixel's shift does not count.
const (
	columns, rows = 64, 40
	// noticeable is the least difference of two greys.
	noticeable = 12
)

func grid(file []byte) []uint8 {
	// A crawl-time screenshot may come from any file, so it passes the check of sizes first.
	small, err := picture.Thumbnail(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	decoded, err := jpeg.Decode(bytes.NewReader(small))
	if err != nil {
		return nil
	}
	// Engines have windows of other shapes, and only the top is the same.
	top := decoded.Bounds()
	top.Max.Y = min(top.Max.Y, top.Dx()*rows/columns)
	greys := image.NewGray(image.Rect(0, 0, columns, rows))
	draw.BiLinear.Scale(greys, greys.Rect, decoded, top, draw.Src, nil)
	return greys.Pix
}

func differ(a, b uint8) bool { return max(a, b)-min(a, b) >= noticeable }

// PictureLikeness is the percentage of the cells with something in them that look the same in
// both pictures, or -1 if one cannot be read.
func PictureLikeness(live, replayed []byte) int64 {
	a, b := grid(live), grid(replayed)
	if a == nil || b == nil {
		return -1
	}
	background := slices.Sorted(slices.Values(a))[len(a)/2]
	var filled, same int64
	for i := range a {
		if differ(a[i], background) || differ(b[i], background) {
			if filled++; !differ(a[i], b[i]) {
				same++
			}
		}
	}
	const fewest = 10
	if filled < fewest {
		return 100
	}
	return 100 * same / filled
}

// TextLikeness is the percentage of the live words that replay shows, or -1 if those are too few.
func TextLikeness(live, replayed string) int64 {
	const fewest = 3
	wanted, shown := findings.Words(live), findings.Words(replayed)
	if len(wanted) < fewest {
		return -1
	}
	var found int64
	for word := range wanted {
		if shown[word] {
			found++
		}
	}
	return 100 * found / int64(len(wanted))
}
