package panics

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func first(numbers []int) (number int, err error) {
	defer Catch(&err)
	return numbers[0], nil
}

func TestCatchNamesThePlace(t *testing.T) {
	_, err := first(nil)
	require.ErrorContains(t, err, "index out of range [0] with length 0 (at panics_test.go:11, ")
	_, err = first([]int{1})
	require.NoError(t, err)
}
