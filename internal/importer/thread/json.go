package thread

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// IsJSON recognises text that starts as an object or as a list of objects or lists.
func IsJSON(data []byte) bool {
	bare := bytes.TrimLeft(data, "[ \t\n")
	return bytes.HasPrefix(bare, []byte("{")) || bytes.HasPrefix(bare, []byte("]"))
}

// DecodeAll reads the objects of a saved response: one, a list, a list of pages, or several of those in a row.
func DecodeAll[T any](data []byte) ([]T, error) {
	var all []T
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var value json.RawMessage
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err == nil {
			all, err = appendObjects(all, value, 2)
		}
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return nil, fmt.Errorf("the value of %q is a JSON %s, which the tracker never sends there", wrong.Field, wrong.Value)
		} else if err != nil {
			return nil, err
		}
	}
}

func appendObjects[T any](all []T, value json.RawMessage, depth int) ([]T, error) {
	switch {
	case value[0] == '{':
		var object T
		err := json.Unmarshal(value, &object)
		return append(all, object), err
	case value[0] == '[' && depth > 0:
		var values []json.RawMessage
		err := json.Unmarshal(value, &values)
		for i := 0; err == nil && i < len(values); i++ {
			all, err = appendObjects(all, values[i], depth-1)
		}
		return all, err
	}
	return all, nil
}
