package io.ampdb.common.model.catalog;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.ampdb.common.model.rights.Securable;
import io.ampdb.common.model.type.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table. Every AMP keeps it as the table header.
 *
 * @param id never reused
 * @param version rises with every change of the definition
 * @param blockBytes the size at which a data block splits
 * @param options further table options that are kept only to be shown, such as CHECKSUM
 * @param indexes ascending by number
 */
public record TableDefinition(
        int id,
        int version,
        String database,
        String name,
        Kind kind,
        boolean fallback,
        int blockBytes,
        List<ColumnDefinition> columns,
        PrimaryIndex primaryIndex,
        List<String> options,
        List<SecondaryIndex> indexes,
        Traits traits) {
    /** No table has it, since theirs are positive. */
    public static final int UNSTORED_ID = -1;

    public static final int SECTOR_BYTES = 512;
    public static final int MIN_BLOCK_BYTES = 18 * SECTOR_BYTES;
    public static final int MAX_BLOCK_BYTES = 2047 * SECTOR_BYTES;
    public static final int MAX_ROW_BYTES = 64_255;
    public static final int MAX_COLUMNS = 2048;

    /** A table without secondary indexes. */
    public TableDefinition(
            int id,
            int version,
            String database,
            String name,
            Kind kind,
            boolean fallback,
            int blockBytes,
            List<ColumnDefinition> columns,
            PrimaryIndex primaryIndex,
            List<String> options) {
        this(
                id,
                version,
                database,
                name,
                kind,
                fallback,
                blockBytes,
                columns,
                primaryIndex,
                options,
                List.of(),
                Traits.NONE);
    }

    /** Whether the table may hold identical rows. */
    public enum Kind {
        SET,
        /** A SET table declared neither SET nor MULTISET, which drops no duplicate silently unless asked to. */
        IMPLIED_SET,
        MULTISET
    }

    /** Columns that no table stores, for whatever needs only their names and types. */
    public static TableDefinition unstored(String database, String name, List<ColumnDefinition> columns) {
        return new TableDefinition(
                UNSTORED_ID,
                0,
                database,
                name,
                Kind.MULTISET,
                false,
                MAX_BLOCK_BYTES,
                columns,
                new PrimaryIndex(List.of(), false),
                List.of());
    }

    /** The nearest size that a block can have. */
    public static int inWholeSectors(int bytes) {
        return (bytes + SECTOR_BYTES / 2) / SECTOR_BYTES * SECTOR_BYTES;
    }

    /** False for a NoPI table. */
    public boolean hasPrimaryIndex() {
        return !primaryIndex.columns().isEmpty();
    }

    public Partitioning partitioning() {
        return primaryIndex.partitioning();
    }

    public List<SqlType> columnTypes() {
        return List.copyOf(Lists.transform(columns, ColumnDefinition::type));
    }

    public ColumnDefinition columnWithId(int columnId) {
        return columns.stream()
                .filter(column -> column.id() == columnId)
                .findAny()
                .orElseThrow();
    }

    /** Or -1. */
    public int positionOf(String columnName) {
        return Iterables.indexOf(columns, column -> Catalog.isSameName(column.name(), columnName));
    }

    public List<String> namesAt(List<Integer> positions) {
        return positions.stream().map(position -> columns.get(position).name()).toList();
    }

    /** Whether a unique index has exactly these columns. */
    public boolean isUniqueOn(List<Integer> positions) {
        return (primaryIndex.unique() && primaryIndex.isOn(positions))
                || indexes.stream().anyMatch(index -> index.unique() && index.isOn(positions));
    }

    public String qualifiedName() {
        return database + "." + name;
    }

    public boolean isCalled(String databaseName, String tableName) {
        return Catalog.isSameName(name, tableName) && Catalog.isSameName(database, databaseName);
    }

    public @Nullable SecondaryIndex index(int number) {
        for (SecondaryIndex index : indexes) {
            if (index.number() == number) {
                return index;
            }
        }
        return null;
    }

    public List<SecondaryIndex> indexesInDoubt() {
        return indexes.stream().filter(SecondaryIndex::inDoubt).toList();
    }

    /** The secondary indexes that have any of these columns. */
    public List<SecondaryIndex> indexesOn(List<Integer> positions) {
        return indexes.isEmpty()
                ? indexes
                : indexes.stream()
                        .filter(index -> !Collections.disjoint(index.columns(), positions))
                        .toList();
    }

    /** The table itself for 0, and otherwise the entries of its index with that number, if it has one. */
    public @Nullable TableDefinition subtable(int number) {
        if (number == SecondaryIndex.BASE_ROWS) {
            return this;
        }
        SecondaryIndex index = index(number);
        return index == null ? null : index.entries(this);
    }

    /** The numbers of the subtables that FALLBACK covers: the rows, and the unique indexes. */
    public List<Integer> protectableSubtables() {
        return Stream.concat(
                        Stream.of(SecondaryIndex.BASE_ROWS),
                        indexes.stream().filter(SecondaryIndex::unique).map(SecondaryIndex::number))
                .toList();
    }

    public Lifespan lifespan() {
        return traits.lifespan();
    }

    public Securable securable() {
        return lifespan().isVolatile() ? Securable.VOLATILE : Securable.of(database, name);
    }

    /** A copy to change, of the same version. */
    public TableBuilder toBuilder() {
        return new TableBuilder(this);
    }

    /** A copy to change, of the next version. */
    public TableBuilder nextVersion() {
        return toBuilder().version(version + 1);
    }

    /** The same version, with other columns in the same positions, and perhaps more. */
    public TableDefinition withColumns(List<ColumnDefinition> next) {
        return toBuilder().columns(next).build();
    }

    /** The same version, with other traits. */
    public TableDefinition with(Traits next) {
        return toBuilder().traits(next).build();
    }

    /** The next version, which has these traits. */
    public TableDefinition revised(Traits next) {
        return nextVersion().traits(next).build();
    }

    /** The next version, which has these secondary indexes. */
    public TableDefinition withIndexes(List<SecondaryIndex> next) {
        return nextVersion().indexes(next).build();
    }

    /** The next version, if it has unique indexes. A non-unique one lies with its rows, and so shares their fate. */
    public TableDefinition withUniqueIndexesInDoubt() {
        List<SecondaryIndex> next =
                indexes.stream().map(index -> index.withDoubt(index.unique())).toList();
        return next.equals(indexes) ? this : withIndexes(next);
    }

    /** The next version, which has this partitioning. */
    public TableDefinition withPartitioning(Partitioning next) {
        return nextVersion().primaryIndex(primaryIndex.partitionedBy(next)).build();
    }

    /** The next version, which has this protection. */
    public TableDefinition withFallback(boolean next) {
        return nextVersion().fallback(next).build();
    }

    /** The next version, which has this name. */
    public TableDefinition renamed(String next) {
        return nextVersion().name(next).build();
    }

    /** The first version, as the catalog lists it under this ID. */
    public TableDefinition numbered(int tableId) {
        return numbered(tableId, database);
    }

    /** The same, with its database's name as that was spelled when it was created. */
    public TableDefinition numbered(int tableId, String databaseName) {
        // A copy or a restored table builds its own entries.
        List<SecondaryIndex> fresh =
                indexes.stream().map(index -> index.withDoubt(false)).toList();
        return toBuilder()
                .id(tableId)
                .version(1)
                .database(databaseName)
                .indexes(fresh)
                .traits(traits.withLinks(List.of()))
                .build();
    }
}
