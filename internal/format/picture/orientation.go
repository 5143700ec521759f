package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation is a JPEG file's EXIF orientation, or 0 if it has none.
func orientation(file []byte) uint16 {
	const app1, startOfScan = 0xe1, 0xda
	rest, isJPEG := bytes.CutPrefix(file, []byte{0xff, 0xd8})
	for isJPEG && len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return 0
}

func tiffOrientation(tiff []byte) uint16 {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	if len(tiff) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return 0
	}
	count, entries := order.Uint16(tiff[directory:]), tiff[directory+2:]
	for i := range min(int(count), len(entries)/entrySize) {
		if entry := entries[i*entrySize:]; order.Uint16(entry) == orientationTag {
			return order.Uint16(entry[8:])
		}
	}
	return 0
}

// turns says how to undo each orientation: mirror first, then swap the axes.
var turns = map[uint16]struct{ mirrorX, mirrorY, swap bool }{
	2: {mirrorX: true},
	3: {mirrorX: true, mirrorY: true},
	4: {mirrorY: true},
	5: {swap: true},
	6: {mirrorY: true, swap: true},
	7: {mirrorX: true, mirrorY: true, swap: true},
	8: {mirrorX: true, swap: true},
}

func upright(stored *image.RGBA, orientation uint16) *image.RGBA {
	turn, needed := turns[orientation]
	if !needed {
		return stored
	}
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	turned := image.NewRGBA(stored.Rect)
	if turn.swap {
		turned = image.NewRGBA(image.Rect(0, 0, height, width))
	}
	for y := range height {
		for x := range width {
			toX, toY := x, y
			if turn.mirrorX {
				toX = width - 1 - x
			}
			if turn.mirrorY {
				toY = height - 1 - y
			}
			if turn.swap {
				toX, toY = toY, toX
			}
			turned.SetRGBA(toX, toY, stored.RGBAAt(x, y))
		}
	}
	return turned
}
