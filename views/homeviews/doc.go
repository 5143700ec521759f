// Package homeviews holds the staff pages that span the desks: home and search.
package homeviews
