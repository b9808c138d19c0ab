@param String current
<nav class="tabs" aria-label="Palace">
  <a href="/palace" aria-current="${current.equals("palace") ? "page" : null}">Wings and rooms</a>
  <a href="/palace?show=unreviewed" aria-current="${current.equals("unreviewed") ? "page" : null}">Unreviewed</a>
  <a href="/blackboard" aria-current="${current.equals("blackboard") ? "page" : null}">Blackboard</a>
  <a href="/curator" aria-current="${current.equals("curator") ? "page" : null}">Curator</a>
<a href="/changes" aria-current="${current.equals("changes") ? "page" : null}">Changes</a>
</nav>
