package picture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/waadmin/waadmin/internal/format/picture"
)

// clearWebP is one transparent pixel.
const clearWebP = "RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00" +
	"\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07\x00"

// marked is white, but for its black top left quarter.
func marked(width, height int) image.Image {
	m := image.NewGray(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, width/2, height/2), image.Black, image.Point{}, draw.Src)
	return m
}

func encode(t testing.TB, format string, m image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	switch format {
	case "png":
		require.NoError(t, png.Encode(&file, m))
	case "gif":
		require.NoError(t, gif.Encode(&file, m, nil))
	default:
		require.NoError(t, jpeg.Encode(&file, m, nil))
	}
	return file.Bytes()
}

func thumbnail(t *testing.T, file []byte) image.Image {
	t.Helper()
	small, err := picture.Thumbnail(bytes.NewReader(file))
	require.NoError(t, err)
	m, err := jpeg.Decode(bytes.NewReader(small))
	require.NoError(t, err)
	return m
}

func isDark(c color.Color) bool { return color.GrayModel.Convert(c).(color.Gray).Y < 240 }

func withOrientation(file []byte, order binary.AppendByteOrder, orientation uint16) []byte {
	exif := []byte("Exif\x00\x00II")
	if order == binary.BigEndian {
		exif = []byte("Exif\x00\x00MM")
	}
	exif = order.AppendUint32(order.AppendUint16(exif, 42), 8)
	exif = order.AppendUint16(order.AppendUint16(order.AppendUint16(exif, 1), 0x0112), 3)
	exif = order.AppendUint16(order.AppendUint32(exif, 1), orientation)
	exif = append(exif, make([]byte, 6)...)
	return slices.Concat(file[:2], []byte{0xff, 0xe1, 0, byte(len(exif) + 2)}, exif, file[2:])
}

func TestAPictureShrinksToFitButNeverGrows(t *testing.T) {
	t.Parallel()
	for from, to := range map[image.Point]image.Point{
		{1280, 800}: {960, 600}, {100, 1920}: {50, 960}, {40, 30}: {40, 30}, {9000, 1}: {960, 1},
	} {
		assert.Equal(t, to, thumbnail(t, encode(t, "png", marked(from.X, from.Y))).Bounds().Size())
	}
}

func TestEachFormatIsRead(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"png", "jpeg", "gif"} {
		m := thumbnail(t, encode(t, format, marked(64, 32)))
		assert.True(t, isDark(m.At(8, 8)), format)
		assert.False(t, isDark(m.At(56, 24)), format)
	}
}

func TestTransparencyBecomesWhite(t *testing.T) {
	t.Parallel()
	clearPNG := encode(t, "png", image.NewNRGBA(image.Rect(0, 0, 1000, 10)))
	assert.False(t, isDark(thumbnail(t, clearPNG).At(0, 0)))
	assert.False(t, isDark(thumbnail(t, []byte(clearWebP)).At(0, 0)))
}

func TestAPhotographIsTurnedUpright(t *testing.T) {
	t.Parallel()
	file := encode(t, "jpeg", marked(64, 32))
	for orientation, mark := range map[uint16]image.Point{
		1: {4, 4}, 2: {60, 4}, 3: {60, 28}, 4: {4, 28},
		5: {4, 4}, 6: {28, 4}, 7: {28, 60}, 8: {4, 60},
	} {
		for _, order := range []binary.AppendByteOrder{binary.BigEndian, binary.LittleEndian} {
			m := thumbnail(t, withOrientation(file, order, orientation))
			assert.Equal(t, orientation >= 5, m.Bounds().Dy() == 64, orientation)
			assert.True(t, mark.In(m.Bounds()) && isDark(m.At(mark.X, mark.Y)), orientation)
		}
	}
}

func TestWhatIsNoPictureIsRefused(t *testing.T) {
	t.Parallel()
	whole := encode(t, "png", marked(64, 32))
	for _, file := range [][]byte{nil, []byte("<svg/>"), whole[:len(whole)/2]} {
		_, err := picture.Thumbnail(bytes.NewReader(file))
		assert.ErrorIs(t, err, picture.ErrNotPicture)
	}
	_, err := picture.Thumbnail(iotest.ErrReader(io.ErrClosedPipe))
	assert.ErrorIs(t, err, io.ErrClosedPipe)
}

func TestAHugePictureIsRefusedByItsHeaderAlone(t *testing.T) {
	t.Parallel()
	for _, file := range [][]byte{
		[]byte("GIF89a\x00\x20\x00\x20\x00\x00\x00"), // 8,192 × 8,192
		[]byte("GIF89a\x01\x00\xff\xff\x00\x00\x00"), // 1 × 65,535
		make([]byte, picture.MaxBytes+1),
	} {
		_, err := picture.Thumbnail(bytes.NewReader(file))
		assert.ErrorIs(t, err, picture.ErrTooLarge)
	}
}

func FuzzThumbnail(f *testing.F) {
	f.Add(withOrientation(encode(f, "jpeg", marked(8, 4)), binary.BigEndian, 6))
	f.Add(encode(f, "gif", marked(8, 4)))
	f.Add([]byte(clearWebP))
	f.Fuzz(func(t *testing.T, file []byte) {
		if small, err := picture.Thumbnail(bytes.NewReader(file)); err == nil {
			size, err := jpeg.DecodeConfig(bytes.NewReader(small))
			require.NoError(t, err)
			assert.LessOrEqual(t, max(size.Width, size.Height), picture.Side)
		}
	})
}
