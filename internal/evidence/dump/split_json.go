package dump

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"example.com/flightgate/internal/evidence/dump/blockyaml"
	"example.com/flightgate/internal/plaintext"
)

// splitJSON reads any number of values: lists, arrays, and objects one after another as in JSON Lines.
func (s *splitter) splitJSON() error {
	for {
		next, err := s.peekJSON()
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF) && s.atCleanEnd():
			return nil
		case err != nil:
		case next == '{':
			err = s.splitObject()
		case next == '[':
			err = s.splitArray()
		default:
			err = s.skipBetweenValues()
		}
		if err != nil {
			return err
		}
	}
}

func (s *splitter) atCleanEnd() bool {
	_, err := s.in.Peek(1)
	return errors.Is(err, io.EOF)
}

func (s *splitter) skipBetweenValues() error {
	if mark, _ := s.in.Peek(len(plaintext.ByteOrderMark)); string(mark) == plaintext.ByteOrderMark {
		_, err := s.in.Discard(len(mark))
		return err
	}
	line, err := s.readLine()
	if err != nil {
		return err
	}
	skipped, err := s.skipChatter(line)
	if skipped || err != nil || blockyaml.IsMarker(line) && len(line) == len("---") || isBlank(line) || string(line) == "\x1a" {
		return err
	}
	return fmt.Errorf("line %d: want a JSON object, not %.40q", s.line, line)
}

// splitObject emits the elements of "items" one by one, and then the other members.
func (s *splitter) splitObject() error {
	whole := &piece{file: s.file, role: document, line: s.line + 1, text: []byte("{")}
	err := s.eachElement('}', func() (err error) {
		if len(whole.text) > 1 {
			whole.text = append(whole.text, ',')
		}
		keyStart := len(whole.text)
		if whole.text, err = s.appendValue(whole.text); err != nil {
			return err
		}
		isItems := string(whole.text[keyStart:]) == `"items"`
		if err := s.expect(':'); err != nil {
			return err
		}
		whole.text = append(whole.text, ':')
		if next, _ := s.peekJSON(); isItems && next == '[' {
			whole.role, whole.text = envelope, append(whole.text, "null"...)
			return s.splitArray()
		}
		whole.text, err = s.appendValue(whole.text)
		return err
	})
	if err != nil {
		return err
	}
	whole.text = append(whole.text, '}')
	return s.emit(whole)
}

func (s *splitter) splitArray() error {
	var scratch []byte
	return s.eachElement(']', func() (err error) {
		line := s.line + 1
		if scratch, err = s.appendValue(scratch[:0]); err != nil {
			return err
		}
		return s.emit(&piece{file: s.file, role: item, line: line, text: scratch})
	})
}

// eachElement reads an opening bracket, and calls read at each element up to the closing one.
func (s *splitter) eachElement(closing byte, read func() error) error {
	_, _ = s.in.Discard(1)
	for first := true; ; first = false {
		next, err := s.peekJSON()
		if err == nil && next != closing && !first {
			if err = s.expect(','); err == nil {
				next, err = s.peekJSON()
			}
		}
		if err != nil {
			return err
		}
		if next == closing {
			return s.expect(closing)
		}
		if err := read(); err != nil {
			return err
		}
	}
}

func (s *splitter) expect(want byte) error {
	next, err := s.peekJSON()
	if err != nil {
		return err
	}
	if next != want {
		return fmt.Errorf("line %d: the JSON has %q where %q should be", s.line+1, next, want)
	}
	_, err = s.in.Discard(1)
	return err
}

// peekJSON skips white space and returns the next byte without reading it.
func (s *splitter) peekJSON() (byte, error) {
	for {
		window, err := s.window()
		if err != nil {
			return 0, err
		}
		text := bytes.TrimLeft(window, " \t\r\n")
		s.advance(window[:len(window)-len(text)])
		if len(text) > 0 {
			return text[0], nil
		}
	}
}

func (s *splitter) appendValue(text []byte) ([]byte, error) {
	var value valueScanner
	for {
		window, err := s.window()
		if err != nil {
			return nil, err
		}
		n, done := value.scan(window)
		text = append(text, window[:n]...)
		s.advance(window[:n])
		switch {
		case value.deepest > s.limits.depth:
			return nil, s.limits.tooDeep()
		case len(text) > s.limits.objectBytes:
			return nil, s.limits.objectTooLarge()
		case done:
			return text, nil
		}
	}
}

// window returns the buffered bytes, of which there is at least one.
func (s *splitter) window() ([]byte, error) {
	if _, err := s.in.Peek(1); errors.Is(err, io.EOF) {
		return nil, io.ErrUnexpectedEOF
	} else if err != nil {
		return nil, err
	}
	return s.in.Peek(s.in.Buffered())
}

func (s *splitter) advance(read []byte) {
	s.line += bytes.Count(read, []byte("\n"))
	_, _ = s.in.Discard(len(read))
}
