package audit

// Change is one field's old and new value.
type Change struct {
	Field string `json:"field"`
	From  string `json:"from,omitempty"`
	To    string `json:"to,omitempty"`
}

// Fields is the state of an object, as pairs of a field's name and its value.
type Fields [][2]string

// Diff lists the fields that differ. A missing field counts as empty, so nil
// stands for an object that does not exist.
func Diff(before, after Fields) []Change {
	var changes []Change
	for _, field := range after {
		if from := before.Get(field[0]); from != field[1] {
			changes = append(changes, Change{Field: field[0], From: from, To: field[1]})
		}
	}
	for _, field := range before {
		if _, kept := after.value(field[0]); !kept && field[1] != "" {
			changes = append(changes, Change{Field: field[0], From: field[1]})
		}
	}
	return changes
}

// Get is a field's value, or empty.
func (f Fields) Get(name string) string {
	value, _ := f.value(name)
	return value
}

func (f Fields) value(name string) (string, bool) {
	for _, field := range f {
		if field[0] == name {
			return field[1], true
		}
	}
	return "", false
}

// Flag is the value of a field that is on or off.
func Flag(on bool) string {
	if on {
		return "yes"
	}
	return ""
}
