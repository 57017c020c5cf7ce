// Package plaintext undoes what editors and shells do to a saved file.
package plaintext

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ByteOrderMark is the UTF-8 mark. Joining two files leaves one in the middle.
const ByteOrderMark = "\xef\xbb\xbf"

// Decode returns the text as UTF-8 with no byte-order mark, whether it was saved as UTF-8, UTF-16 or UTF-32.
// It returns raw itself when there is nothing to convert.
func Decode(raw *bufio.Reader) io.Reader {
	head, _ := raw.Peek(4)
	if wide := wideEncoding(head); wide != nil {
		return wide.NewDecoder().Reader(raw)
	}
	if bytes.HasPrefix(head, []byte(ByteOrderMark)) {
		_, _ = raw.Discard(len(ByteOrderMark))
	}
	return raw
}

func wideEncoding(head []byte) encoding.Encoding {
	if len(head) < 2 {
		return nil
	}
	unmarked := func(zero int) bool {
		return len(head) == 4 && head[zero] == 0 && head[zero+2] == 0 && head[1-zero] != 0 && head[3-zero] != 0
	}
	switch mark := string(head); {
	case mark == "\xff\xfe\x00\x00", mark == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case mark[:2] == "\xff\xfe", mark[:2] == "\xfe\xff", unmarked(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case unmarked(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}
