// Package seeder moves a library in from Seeder.
package seeder

// Desk reads Seeder's dumps.
type Desk struct{}
