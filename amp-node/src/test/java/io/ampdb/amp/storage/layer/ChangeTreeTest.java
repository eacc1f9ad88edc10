package io.ampdb.amp.storage.layer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ChangeTreeTest {
    @Test
    void staysOrderedAndBalancedWhereverChangesCluster() {
        Random random = new Random(3);
        for (int round = 0; round < 30; round++) {
            TreeMap<Long, byte[]> expected = new TreeMap<>();
            ChangeTree tree = null;
            for (int step = 0; step < 60; step++) {
                long from = round % 2 == 0 || expected.isEmpty() ? random.nextInt(100_000) : expected.lastKey();
                List<ChangeTree> changes = random.longs(
                                1 + random.nextInt(1 << random.nextInt(9)), from, from + (2 << random.nextInt(16)))
                        .sorted()
                        .distinct()
                        .mapToObj(rowKey -> new ChangeTree(rowKey, 1, new byte[1]))
                        .toList();
                tree = ChangeTree.with(tree, changes);
                changes.forEach(change -> expected.put(change.rowKey, change.image));

                // The bound of Adelson-Velsky and Landis.
                assertThat((double) ChangeTree.height(tree))
                        .isLessThan(1.4405 * Math.log(expected.size() + 2) / Math.log(2));
            }
            List<ChangeTree> found = new ArrayList<>();
            new ChangeTree.Range(0, 0, Long.MAX_VALUE, true, Integer.MAX_VALUE).collect(tree, found);
            assertThat(found.stream().map(change -> change.rowKey).toList()).isEqualTo(List.copyOf(expected.keySet()));
            found.forEach(change -> assertThat(change.image).isSameAs(expected.get(change.rowKey)));
        }
    }
}
