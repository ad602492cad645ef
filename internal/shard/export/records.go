package export

import (
	"github.com/bugbook/bugbook/internal/parallel"
	"github.com/bugbook/bugbook/internal/search"
	"github.com/bugbook/bugbook/internal/shard"
	"github.com/bugbook/bugbook/internal/wire"
)

func writeRecords(folder Folder, source Source, previous *shard.Root, changed []search.Doc) ([]shard.Hash, error) {
	bound := source.Stats().Docs
	groups := make([]shard.Hash, (bound+shard.DocsPerGroup-1)/shard.DocsPerGroup)
	if previous != nil {
		copy(groups, previous.Groups)
		for _, doc := range changed {
			if int(doc) < bound {
				groups[doc/shard.DocsPerGroup] = ""
			}
		}
	}
	return groups, parallel.For(len(groups), func(g int) error {
		var firsts []search.Doc // of each file
		for doc := g * shard.DocsPerGroup; doc < min((g+1)*shard.DocsPerGroup, bound); doc += shard.DocsPerFile {
			firsts = append(firsts, search.Doc(doc))
		}
		if groups[g] != "" && folder.Keep(recordFiles(groups[g], firsts)...) {
			return nil
		}
		var err error
		groups[g], err = writeGroup(folder, source, firsts)
		return err
	})
}

func recordFiles(hash shard.Hash, firsts []search.Doc) []string {
	names := make([]string, len(firsts))
	for i, first := range firsts {
		names[i] = shard.RecordFile(hash, first)
	}
	return names
}

func writeGroup(folder Folder, source Source, firsts []search.Doc) (shard.Hash, error) {
	files := make([][]byte, len(firsts))
	for i, first := range firsts {
		var rows []shard.StoredRecord
		size := 0
		for doc := first; doc < first+shard.DocsPerFile; doc++ {
			record, err := source.EncodedRecord(doc)
			if err != nil {
				return "", err
			}
			if record != "" {
				rows = append(rows, shard.StoredRecord{Doc: doc, Record: record})
				size += len(record) + 16
			}
		}
		c := wire.NewWriter(make([]byte, 0, size))
		shard.CodeRecordFile(c, &rows)
		files[i] = c.Bytes()
	}
	hash := hashOf(files)
	for i, name := range recordFiles(hash, firsts) {
		if err := folder.Write(name, compress(files[i])); err != nil {
			return "", err
		}
	}
	return hash, nil
}
