package io.ampdb.common.model.catalog;

import io.ampdb.common.model.rights.Rights;
import io.ampdb.common.model.rights.Role;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One immutable version of everything that the PEs agree on through Raft. AMPs keep the latest one too.
 *
 * @param version rises with every change
 * @param databases by {@link #key}; a user is a database with a password
 * @param tables by ID
 * @param statistics by table ID
 */
public record Catalog(
        long version,
        String clusterId,
        Map<String, DatabaseDefinition> databases,
        Map<Integer, TableDefinition> tables,
        int nextTableId,
        List<Member> members,
        HashBucketMap hashMap,
        Settings settings,
        Map<Integer, TableStatistics> statistics,
        Rights rights) {
    /** A catalog without statistics or rights. */
    public Catalog(
            long version,
            String clusterId,
            Map<String, DatabaseDefinition> databases,
            Map<Integer, TableDefinition> tables,
            int nextTableId,
            List<Member> members,
            HashBucketMap hashMap,
            Settings settings) {
        this(version, clusterId, databases, tables, nextTableId, members, hashMap, settings, Map.of(), Rights.NONE);
    }

    /** Names are the same whatever their letter case. */
    public static String key(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    /** What has no name never has the one that is wanted. */
    public static boolean isSameName(@Nullable String name, String wanted) {
        return name != null && key(name).equals(key(wanted));
    }

    public @Nullable DatabaseDefinition database(String name) {
        return databases.get(key(name));
    }

    public @Nullable TableDefinition table(String database, String name) {
        DatabaseDefinition definition = database(database);
        Integer id = definition == null ? null : definition.tableIds().get(key(name));
        return id == null ? null : tables.get(id);
    }

    public @Nullable Role role(String name) {
        return rights.roles().stream()
                .filter(role -> key(role.name()).equals(key(name)))
                .findAny()
                .orElse(null);
    }

    /** Whether a database or user is above the other in the chain of owners. None owns itself. */
    public boolean owns(String owner, String owned) {
        DatabaseDefinition child = database(owned);
        while (child != null && !key(child.owner()).equals(key(child.name()))) {
            if (key(child.owner()).equals(key(owner))) {
                return true;
            }
            child = database(child.owner());
        }
        return false;
    }

    public Catalog withRights(Rights next) {
        return new Catalog(
                version, clusterId, databases, tables, nextTableId, members, hashMap, settings, statistics, next);
    }

    public List<Member> members(Member.Role role) {
        return members.stream().filter(member -> member.role() == role).toList();
    }

    /** Leaves out the AMPs that were drained. They stay listed, so that their directories are known. */
    public List<Member> activeMembers() {
        return members.stream()
                .filter(member -> member.role() == Member.Role.PE || hashMap.isMember(member.number()))
                .toList();
    }

    /** How many AMPs of a new cluster have yet to join it. */
    public int missingAmps() {
        return hashMap.ampCount()
                - (int) activeMembers().stream()
                        .filter(member -> member.role() == Member.Role.AMP)
                        .count();
    }

    public @Nullable Member member(Member.Role role, int number) {
        for (Member member : members) {
            if (member.role() == role && member.number() == number) {
                return member;
            }
        }
        return null;
    }

    /** Says whether the start with this token is some member's latest. */
    public boolean lists(long token) {
        return members.stream().anyMatch(member -> member.token() == token);
    }

    /** The starts that an earlier catalog, if there is one, does not list. */
    public List<Member> membersSince(@Nullable Catalog earlier) {
        Set<Member> known = earlier == null ? Set.of() : Set.copyOf(earlier.members);
        return members.stream().filter(member -> !known.contains(member)).toList();
    }

    public Catalog withMembers(long nextVersion, List<Member> nextMembers) {
        return new Catalog(
                nextVersion,
                clusterId,
                databases,
                tables,
                nextTableId,
                nextMembers,
                hashMap,
                settings,
                statistics,
                rights);
    }

    /** The next version, with another hash map. */
    public Catalog withHashMap(HashBucketMap next) {
        return new Catalog(
                version + 1, clusterId, databases, tables, nextTableId, members, next, settings, statistics, rights);
    }
}
