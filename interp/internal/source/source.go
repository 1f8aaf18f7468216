// Package source turns a text file, however an editor saved it, into UTF-8.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Decode gives the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, without a byte order
// mark and with "\n" between lines. The error says what the file is, if it is not text.
func Decode(data []byte) (string, error) {
	if kind := document(data); kind != "" {
		return "", fmt.Errorf("this is %s, not plain text", kind)
	}
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return "", err
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("this is a binary file, not plain text")
	}
	const dosEnd = "\x1a"
	text := strings.TrimSuffix(strings.TrimLeft(mend(data), "\ufeff"), dosEnd)
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n").Replace(text), nil
}

// document names the format that data begins like, if it is one that is mistaken for text.
func document(data []byte) string {
	for _, format := range []struct{ magic, name string }{
		{`{\rtf`, "a rich text (RTF) document"},
		{"PK\x03\x04", "a zip archive or an office document (docx, xlsx, odt)"},
		{"\xd0\xcf\x11\xe0", "an office document (doc, xls)"},
		{"%PDF-", "a PDF document"},
		{"\x1f\x8b", "a gzip archive"},
		{"\x1bLua", "compiled Lua"},
		{"<!doctype html", "a web page"},
		{"<html", "a web page"},
	} {
		start := bytes.TrimLeft(data, " \r\n")
		if start = start[:min(len(start), len(format.magic))]; string(start) == format.magic ||
			format.magic[0] == '<' && strings.EqualFold(string(start), format.magic) {
			return format.name
		}
	}
	return ""
}

// wideEncoding recognises UTF-16 and UTF-32 by their marks, and UTF-16 also by the zeros that it
// puts in every other byte of ASCII.
func wideEncoding(data []byte) encoding.Encoding {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(side int) bool { return zeros[side] > len(data)/4 && zeros[side] > 8*zeros[1-side] }
	marked := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case marked("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case marked("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case marked("\xff\xfe") || mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case marked("\xfe\xff") || mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// mend reads each byte that is not part of UTF-8 as Windows-1252, so that a file that two editors
// have worked on comes out right too.
func mend(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
