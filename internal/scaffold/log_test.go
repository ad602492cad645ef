package scaffold

import (
	"strings"
	"testing"
)

func TestReadLogDropsNUL(t *testing.T) {
	text := strings.Repeat("the pool is starting\n", 10)
	log, err := ReadLog("run.log", strings.NewReader(text+"\x00"), 0)
	if err != nil || log.Shown != text || log.Masked {
		t.Errorf("ReadLog gives %+v, %v", log, err)
	}
}
