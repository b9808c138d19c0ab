@import dev.loci.web.*
@param dev.loci.memory.MemoryInfo memory
@param PageWords say
<a class="drawer ${PalaceScreen.look(memory)}" data-item href="${Address.memory(memory.id())}">
  <span class="label">${memory.kind().toString()}${memory.unreviewed() ? " · unreviewed" : ""}${memory.status().toString().equals("current") ? "" : " · " + memory.status()}</span>
  <b>${say.gist(memory.title(), 140)}</b>
  @if(!memory.gist().startsWith(memory.title()))<span class="gist">$unsafe{PageWords.html(say.gist(memory.gist(), 180))}</span>@endif
  <span class="meta"><span>${say.wing(memory.project())} / ${memory.room()}</span><span>strength ${Math.round(100 * memory.strength())}%</span></span>
</a>
