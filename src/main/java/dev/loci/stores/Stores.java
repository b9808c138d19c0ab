package dev.loci.stores;

import dev.loci.clients.Clients;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.index.Index;
import dev.loci.index.Views;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.project.ProjectRegister;
import dev.loci.vault.Vault;

/** What one home keeps, as the features reach it. */
public record Stores(
        Home home,
        Publisher publisher,
        Clients clients,
        ProjectRegister register,
        Vault vault,
        Index index,
        Views views,
        MemoryAccess memories) {}
