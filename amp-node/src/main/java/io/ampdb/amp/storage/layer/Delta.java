package io.ampdb.amp.storage.layer;

import io.ampdb.amp.storage.block.Layout;
import io.ampdb.amp.storage.block.Page;
import io.ampdb.amp.storage.block.RowId;
import io.ampdb.amp.storage.column.Selection;
import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.common.model.catalog.ColumnDefinition;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Recent changes, on the heap. It masks every Row ID that it has, so that writing needs no look at the disk. Immutable:
 * a change gives a new delta that shares nearly everything with the old. In the log it is:
 *
 * <pre>
 *   int  number of changes
 *   for each, ascending: long row key, int uniqueness, int length of the {@link RowImage} or 0 if deleted, the image
 * </pre>
 */
public final class Delta implements Layer {
    public static final Delta EMPTY = new Delta(null);

    private static final int PAGE_ROWS = 256;

    private final @Nullable ChangeTree tree;
    private final long masksEdition = Editions.next();

    private Delta(@Nullable ChangeTree tree) {
        this.tree = tree;
    }

    public static Delta parse(ByteBuffer bytes) {
        List<ChangeTree> changes = new ArrayList<>();
        for (int remaining = bytes.getInt(); remaining > 0; remaining--) {
            long rowKey = bytes.getLong();
            long uniqueness = Integer.toUnsignedLong(bytes.getInt());
            byte[] image = new byte[bytes.getInt()];
            bytes.get(image);
            changes.add(new ChangeTree(rowKey, uniqueness, image.length == 0 ? null : image));
        }
        return new Delta(ChangeTree.with(null, changes));
    }

    public void write(ByteSink sink) {
        List<ChangeTree> changes = changes();
        sink.putInt(changes.size());
        for (ChangeTree change : changes) {
            sink.putLong(change.rowKey).putInt((int) change.uniqueness);
            if (change.image == null) {
                sink.putInt(0);
            } else {
                sink.putInt(change.image.length).put(change.image, 0, change.image.length);
            }
        }
    }

    public boolean isEmpty() {
        return tree == null;
    }

    /** About the heap that it takes. */
    public long bytes() {
        return ChangeTree.bytes(tree);
    }

    /** The rows strictly ascend by Row ID, as do those of {@link #withDeletes}. */
    public Delta withRows(Layout layout, Batch rows) {
        return with(rows, new RowImage(layout));
    }

    public Delta withDeletes(Batch rowIds) {
        return with(rowIds, null);
    }

    public Delta with(Delta newer) {
        return tree == null ? newer : new Delta(ChangeTree.with(tree, newer.changes()));
    }

    /** What its rows take in the log. */
    @Override
    public long storedBytes() {
        return ChangeTree.rowBytes(tree);
    }

    @Override
    public PageList rows() {
        return new Pages(tree, false, -masksEdition);
    }

    @Override
    public PageList masks() {
        return new Pages(tree, true, masksEdition);
    }

    private Delta with(Batch batch, @Nullable RowImage images) {
        long[] rowKeys = RowId.rowKeys(batch);
        long[] uniquenesses = RowId.uniquenesses(batch);
        List<ChangeTree> changes = new ArrayList<>(batch.rowCount());
        for (int row = 0; row < batch.rowCount(); row++) {
            byte[] image = images == null ? null : images.encode(batch, row);
            changes.add(new ChangeTree(rowKeys[row], uniquenesses[row], image));
        }
        return new Delta(ChangeTree.with(tree, changes));
    }

    private List<ChangeTree> changes() {
        List<ChangeTree> all = new ArrayList<>();
        new ChangeTree.Range(0, 0, Long.MAX_VALUE, true, Integer.MAX_VALUE).collect(tree, all);
        return all;
    }

    private record Pages(@Nullable ChangeTree tree, boolean withDeletes, long edition) implements PageList {
        @Override
        public boolean isEmpty() {
            return tree == null;
        }

        @Override
        public @Nullable Page pageFrom(long rowKey, long uniqueness, long untilRowKey) {
            List<ChangeTree> changes = new ArrayList<>();
            new ChangeTree.Range(rowKey, uniqueness, untilRowKey, withDeletes, PAGE_ROWS).collect(tree, changes);
            return changes.isEmpty() ? null : new ChangedRows(changes);
        }

        @Override
        public long lastUniqueness(long rowKey) {
            return ChangeTree.lastUniqueness(tree, rowKey);
        }
    }

    private record ChangedRows(List<ChangeTree> changes) implements Page {
        @Override
        public int rowCount() {
            return changes.size();
        }

        @Override
        public long rowKey(int row) {
            return changes.get(row).rowKey;
        }

        @Override
        public long uniqueness(int row) {
            return changes.get(row).uniqueness;
        }

        @Override
        public void read(int columnId, Selection rows, Vector into) {
            into.reset(rows.count());
            for (int i = 0; i < rows.count(); i++) {
                ChangeTree change = changes.get(rows.row(i));
                switch (columnId) {
                    case ColumnDefinition.ROW_KEY_ID -> ((LongVector) into).values()[i] = change.rowKey;
                    case ColumnDefinition.UNIQUENESS_ID -> ((LongVector) into).values()[i] = change.uniqueness;
                    default -> RowImage.decode(Objects.requireNonNull(change.image), columnId, into, i);
                }
            }
        }
    }
}
