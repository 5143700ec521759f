// Package picture turns pictures that nobody vouches for into small JPEG files.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // Registers the format.
	"image/jpeg"
	_ "image/png" // Registers the format.
	"io"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // Registers the format.
)

const (
	// MaxBytes is the size of the largest file that is read.
	MaxBytes = 20 << 20
	// MaxPixels is the area of the largest picture that is decoded.
	MaxPixels = 40_000_000
	// Side is the greatest width and height of a thumbnail.
	Side = 960

	// maxLength is a limit of its own because scaling takes memory for each row and column.
	maxLength = 30_000
	quality   = 85
)

// The causes for which a picture is refused.
var (
	ErrNotPicture = errors.New("not a PNG, JPEG, GIF or WebP picture")
	ErrTooLarge   = errors.New("picture too large")
)

// Thumbnail reads a PNG, JPEG, GIF or WebP picture and encodes it afresh, so
// that nothing but its pixels is kept. It shrinks the picture to fit Side, lays
// it on white and turns a JPEG photograph upright.
func Thumbnail(r io.Reader) ([]byte, error) {
	file, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read picture: %w", err)
	}
	if len(file) > MaxBytes {
		return nil, ErrTooLarge
	}
	original, err := decode(file)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	small := upright(shrink(original), orientation(file))
	if err := jpeg.Encode(&out, small, &jpeg.Options{Quality: quality}); err != nil {
		return nil, fmt.Errorf("encode thumbnail: %w", err)
	}
	return out.Bytes(), nil
}

func decode(file []byte) (image.Image, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotPicture, err)
	}
	if max(size.Width, size.Height) > maxLength || size.Width*size.Height > MaxPixels {
		return nil, fmt.Errorf("%w: %d × %d pixels", ErrTooLarge, size.Width, size.Height)
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotPicture, err)
	}
	if decoded.Bounds().Empty() {
		return nil, ErrNotPicture
	}
	return decoded, nil
}

func shrink(original image.Image) *image.RGBA {
	from := original.Bounds()
	longer := max(from.Dx(), from.Dy(), Side)
	fit := func(length int) int { return max((length*Side+longer/2)/longer, 1) }
	small := image.NewRGBA(image.Rect(0, 0, fit(from.Dx()), fit(from.Dy())))
	draw.Draw(small, small.Rect, image.White, image.Point{}, draw.Src)
	draw.CatmullRom.Scale(small, small.Rect, original, from, draw.Over, nil)
	return small
}
