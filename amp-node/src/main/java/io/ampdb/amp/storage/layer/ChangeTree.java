package io.ampdb.amp.storage.layer;

import io.ampdb.amp.storage.block.RowId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable AVL tree of changed rows, by Row ID. Adding copies only the path to the new node, so a reader's snapshot
 * is one reference and needs neither locks nor version numbers. The empty tree is null.
 */
final class ChangeTree {
    /** About the heap that a node and its array's header take. */
    private static final int NODE_BYTES = 80;

    /** A Row ID and the length of an image. */
    private static final int LOGGED_BYTES = 16;

    final long rowKey;
    final long uniqueness;

    /** A {@link RowImage}, or null for a deleted row. */
    final byte @Nullable [] image;

    private final @Nullable ChangeTree left;
    private final @Nullable ChangeTree right;
    private final int height;
    private final long bytes;
    private final long rowBytes;

    /** The node's own part of {@link #bytes}, kept here so that copying a path touches no images. */
    private final int ownBytes;

    /** A tree of one change. */
    ChangeTree(long rowKey, long uniqueness, byte @Nullable [] image) {
        this.rowKey = rowKey;
        this.uniqueness = uniqueness;
        this.image = image;
        left = null;
        right = null;
        height = 1;
        ownBytes = NODE_BYTES + (image == null ? 0 : image.length);
        bytes = ownBytes;
        rowBytes = ownRowBytes();
    }

    private ChangeTree(@Nullable ChangeTree left, ChangeTree change, @Nullable ChangeTree right) {
        this.left = left;
        this.right = right;
        rowKey = change.rowKey;
        uniqueness = change.uniqueness;
        image = change.image;
        ownBytes = change.ownBytes;
        height = 1 + Math.max(height(left), height(right));
        bytes = ownBytes + bytes(left) + bytes(right);
        rowBytes = ownRowBytes() + rowBytes(left) + rowBytes(right);
    }

    static long bytes(@Nullable ChangeTree tree) {
        return tree == null ? 0 : tree.bytes;
    }

    static long rowBytes(@Nullable ChangeTree tree) {
        return tree == null ? 0 : tree.rowBytes;
    }

    private int ownRowBytes() {
        return image == null ? 0 : ownBytes - NODE_BYTES + LOGGED_BYTES;
    }

    /**
     * The tree with these nodes' changes, in place of any earlier ones for their Row IDs. They strictly ascend, so a path that
     * several share is copied once.
     */
    static @Nullable ChangeTree with(@Nullable ChangeTree tree, List<ChangeTree> changes) {
        return with(tree, changes, 0, changes.size());
    }

    private static @Nullable ChangeTree with(@Nullable ChangeTree tree, List<ChangeTree> changes, int from, int to) {
        if (from == to) {
            return tree;
        }
        if (tree == null) {
            int middle = (from + to) >>> 1;
            return new ChangeTree(
                    with(null, changes, from, middle), changes.get(middle), with(null, changes, middle + 1, to));
        }
        int place = tree.placeAmong(changes, from, to);
        boolean replaced = place < to && tree.compareTo(changes.get(place)) == 0;
        return joined(
                with(tree.left, changes, from, place),
                replaced ? changes.get(place) : tree,
                with(tree.right, changes, replaced ? place + 1 : place, to));
    }

    /** The first of the changes that is not before this node. */
    private int placeAmong(List<ChangeTree> changes, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compareTo(changes.get(middle)) > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compareTo(ChangeTree other) {
        return RowId.compare(rowKey, uniqueness, other.rowKey, other.uniqueness);
    }

    /** The highest uniqueness value of a row key, deleted rows included, or 0. */
    static long lastUniqueness(@Nullable ChangeTree tree, long rowKey) {
        long last = 0;
        for (ChangeTree node = tree; node != null; node = node.rowKey > rowKey ? node.left : node.right) {
            if (node.rowKey == rowKey) {
                last = node.uniqueness;
            }
        }
        return last;
    }

    /** The changes from a Row ID until a row key, inclusive, and how many of them at most. */
    record Range(long rowKey, long uniqueness, long untilRowKey, boolean withDeletes, int limit) {
        /** Adds them in order. */
        void collect(@Nullable ChangeTree tree, List<ChangeTree> into) {
            for (ChangeTree node = tree; node != null && into.size() < limit; node = node.right) {
                if (RowId.compare(node.rowKey, node.uniqueness, rowKey, uniqueness) >= 0) {
                    collect(node.left, into);
                    if (node.rowKey > untilRowKey || into.size() == limit) {
                        return;
                    }
                    if (withDeletes || node.image != null) {
                        into.add(node);
                    }
                }
            }
        }
    }

    /** The sides may have any heights. The lower one sinks into the other until it meets its like. */
    private static ChangeTree joined(@Nullable ChangeTree left, ChangeTree top, @Nullable ChangeTree right) {
        if (left != null && left.height > height(right) + 2) {
            return balanced(left.left, left, joined(left.right, top, right));
        }
        if (right != null && right.height > height(left) + 2) {
            return balanced(joined(left, top, right.left), right, right.right);
        }
        return balanced(left, top, right);
    }

    /** The sides' heights differ by at most 2. */
    private static ChangeTree balanced(@Nullable ChangeTree left, ChangeTree top, @Nullable ChangeTree right) {
        if (left != null && left.height > height(right) + 1) {
            ChangeTree inner = left.right;
            return inner == null || inner.height <= height(left.left)
                    ? new ChangeTree(left.left, left, new ChangeTree(inner, top, right))
                    : new ChangeTree(
                            new ChangeTree(left.left, left, inner.left),
                            inner,
                            new ChangeTree(inner.right, top, right));
        }
        if (right != null && right.height > height(left) + 1) {
            ChangeTree inner = right.left;
            return inner == null || inner.height <= height(right.right)
                    ? new ChangeTree(new ChangeTree(left, top, inner), right, right.right)
                    : new ChangeTree(
                            new ChangeTree(left, top, inner.left),
                            inner,
                            new ChangeTree(inner.right, right, right.right));
        }
        return new ChangeTree(left, top, right);
    }

    static int height(@Nullable ChangeTree tree) {
        return tree == null ? 0 : tree.height;
    }
}
