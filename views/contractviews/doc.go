// Package contractviews holds the pages of the contracts desk.
package contractviews
