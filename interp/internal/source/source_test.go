package source

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestSavedForms(t *testing.T) {
	const clean = "-- één €\nreturn “1”\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			saved, err := e.NewEncoder().String(strings.ReplaceAll(clean, "\n", newline))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := Decode([]byte(saved)); got != clean {
				t.Errorf("%v, %q: got %q, %v", e, newline, got, err)
			}
		}
	}
}

func TestNotText(t *testing.T) {
	for data, want := range map[string]string{
		`{\rtf1\ansi`: "RTF", "PK\x03\x04\x14": "docx", "\n<!DOCTYPE html>": "web page", "\x7fELF\x02\x01\x00\x00\x00\x00": "binary",
	} {
		if _, err := Decode([]byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", data, err)
		}
	}
}
