@param dev.loci.memory.Memory page
<nav class="crumbs" aria-label="Path"><a href="/palace">Palace</a><a href="/changes">Changes</a></nav>
<header class="top">
  <h1 class="long">${page.title()}</h1>
  <form method="post" action="/memory"><input type="hidden" name="id" value="${page.id()}"><button class="primary" name="do" value="restore">Restore</button></form>
</header>
<p class="note stale">This memory was deleted, so agents are not told of it.</p>
<p class="card quote">${page.gist()}</p>
