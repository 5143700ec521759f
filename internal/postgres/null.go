package postgres

// Nullable stores the zero value as NULL.
func Nullable[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// Value reads NULL as the zero value.
func Value[T any](stored *T) (value T) {
	if stored != nil {
		value = *stored
	}
	return value
}
