// Package seederviews holds the contract officer's list after a move from Seeder.
package seederviews
