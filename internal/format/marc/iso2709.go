package marc

const (
	subfieldStart = 0x1f
	fieldEnd      = 0x1e
	recordEnd     = 0x1d

	leaderSize = 24
	entrySize  = 12
	// frameSize counts the leader and the ends of the directory and of the record.
	frameSize = leaderSize + 2

	maxFieldSize  = 9_999
	maxRecordSize = 99_999
)

// AppendISO2709 appends the record in the exchange format, in UTF-8.
//
// A field holds 9,999 bytes: a longer note (5XX) goes on in further fields, and
// any other is cut. A record holds 99,999: a longer one loses its longest fields,
// and its control fields, 245 and 856 last of all.
func (r *Record) AppendISO2709(b []byte) []byte {
	fields := fit(r.fields)
	b = appendDigits(b, frameSize+sizeOf(fields), 5)
	b = append(b, r.leader[5:9]...)
	b = append(b, "a22"...)
	b = appendDigits(b, leaderSize+entrySize*len(fields)+1, 5)
	b = append(b, r.leader[17:]...)

	offset := 0
	for _, f := range fields {
		size := f.size()
		b = appendDigits(appendDigits(append(b, f.tag...), size, 4), offset, 5)
		offset += size
	}
	b = append(b, fieldEnd)
	for _, f := range fields {
		b = f.appendISO2709(b)
	}
	return append(b, recordEnd)
}

func (f field) appendISO2709(b []byte) []byte {
	b = append(b, f.indicators...)
	for _, s := range f.subfields {
		if !f.isControl() {
			b = append(b, subfieldStart, s.Code)
		}
		b = append(b, s.Value...)
	}
	return append(b, fieldEnd)
}

// size counts the bytes of the encoded field.
func (f field) size() int {
	if f.isControl() {
		return len(f.subfields[0].Value) + 1
	}
	size := len(f.indicators) + 1
	for _, s := range f.subfields {
		size += 2 + len(s.Value)
	}
	return size
}

// sizeOf counts the bytes of the fields and of their directory entries.
func sizeOf(fields []field) (size int) {
	for _, f := range fields {
		size += entrySize + f.size()
	}
	return size
}

func appendDigits(b []byte, n, width int) []byte {
	b = append(b, "00000"[:width]...)
	for i := len(b) - 1; n > 0; i, n = i-1, n/10 {
		b[i] += byte(n % 10)
	}
	return b
}
