package search

import (
	"cmp"
	"slices"
	"strings"
)

// facetOperators name the groups of facets, in the order that a Facet term has them.
var facetOperators = [...]string{"status", "component", "tag", "platform"}

const (
	facetValues = 20 // in a group
	// The field Facet costs a browser over two bytes for each entry of the site, in one file.
	// Past this many entries it is fetched only for Options.AllFacets.
	maxFacetEntries = 4000
)

// facetTerm joins all that an entry can be counted by. Most entries share theirs with many
// others, so that the whole field is smaller than the four fields that it repeats.
func facetTerm(r *Record) string {
	var components []string
	for _, component := range r.Components {
		components = append(components, withParents(component)...)
	}
	var term strings.Builder
	for _, values := range [len(facetOperators)][]string{{r.Status}, components, r.Tags, r.Platforms} {
		for _, value := range slices.CompactFunc(slices.SortedStableFunc(slices.Values(values), compareFolded), strings.EqualFold) {
			if value != "" && !strings.ContainsAny(value, "\t\n") && term.Len()+len(value) < maxTerm-8 {
				term.WriteString(value + "\t")
			}
		}
		term.WriteByte('\n')
	}
	return term.String()
}

func compareFolded(a, b string) int { return strings.Compare(fold(a), fold(b)) }

// facetCounts holds how many results have each Facet term.
type facetCounts map[string]int

// countFacets counts the results by the index's Facet terms.
func countFacets(index Index, results list) (Facets, error) {
	found, err := index.Lookup([]Key{{Field: Facet, Limit: allTerms}})
	if err != nil {
		return Facets{}, err
	}
	wanted := make(map[Doc]bool, len(results))
	for _, c := range results {
		wanted[c.doc] = true
	}
	counts := facetCounts{}
	for _, term := range found[0] {
		n := 0
		for i := range term.Postings {
			n += int(bit(wanted[term.Postings[i].Doc]))
		}
		if n > 0 {
			counts[term.Text] = n
		}
	}
	return counts.facets(), nil
}

func facetsOfRecords(records []*Record) Facets {
	counts := facetCounts{}
	for _, r := range records {
		counts[facetTerm(r)]++
	}
	return counts.facets()
}

func (counts facetCounts) facets() (facets Facets) {
	var groups [len(facetOperators)]map[string]FacetValue // by folded value, as filters match
	for i := range groups {
		groups[i] = map[string]FacetValue{}
	}
	for term, n := range counts {
		facets.Counted += n
		for _, group := range groups {
			var values string
			values, term, _ = strings.Cut(term, "\n")
			for value := range strings.SplitSeq(values, "\t") {
				if key := fold(value); key != "" {
					group[key] = FacetValue{max(value, group[key].Value), group[key].Count + n}
				}
			}
		}
	}
	for i, group := range groups {
		var values []FacetValue
		for _, value := range group {
			values = append(values, value)
		}
		slices.SortFunc(values, func(a, b FacetValue) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Value, b.Value)) })
		if len(values) > 0 {
			facets.Groups = append(facets.Groups, FacetGroup{facetOperators[i], values[:min(len(values), facetValues)]})
		}
	}
	return facets
}
