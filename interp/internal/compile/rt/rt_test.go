package rt

import "testing"

func BenchmarkTranslate(b *testing.B) {
	for b.Loop() {
		translate()
	}
}
