@param String heading
@param gg.jte.Content text
<div class="empty"><h2>${heading}</h2><p>${text}</p></div>
